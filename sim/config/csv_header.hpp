// Finds the header of a CSV file among the titles and comments above its numbers. The separator is
// the one that makes the header name every column.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "sim/config/csv_scanner.hpp"
#include "sim/config/csv_units.hpp"

namespace fuseloop {

struct CsvColumn {
  std::string_view name;
  std::size_t position = 0;  ///< Among the fields of a row.
  UnitScale unit;
};

struct CsvHeader {
  int line = 0;
  std::string_view text;
  char separator = ',';
  CsvFields headings;
  std::vector<CsvColumn> columns;  ///< In the order asked for.
};

/// Leaves `scanner` on the line below the header. Throws CsvFault.
CsvHeader read_csv_header(CsvScanner& scanner, std::span<const std::string_view> names);

/// Adds the column of this name if the header has it. Throws CsvFault.
void add_optional_column(CsvHeader& header, std::string_view name);

}  // namespace fuseloop
