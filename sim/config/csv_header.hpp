// Finds the header of a CSV file among the titles and comments above its numbers. The separator is
// the one that makes the header name every column. Where the headings are given, the first row
// tells it.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/config/csv.hpp"
#include "sim/config/csv_scanner.hpp"
#include "sim/config/csv_units.hpp"

namespace fuseloop {

struct CsvColumn {
  std::string_view name;
  std::size_t position = 0;  ///< Among the fields of a row.
  UnitScale unit;

  friend bool operator==(const CsvColumn&, const CsvColumn&) = default;
};

struct CsvHeader {
  int line = 0;  ///< The rows start below it.
  bool is_given = false;
  std::string title;  ///< For messages.
  char separator = ',';
  std::vector<std::string> headings;
  std::vector<CsvColumn> columns;  ///< In the order asked for.
};

/// Throws CsvFault.
CsvHeader find_csv_header(CsvScanner scanner, std::span<const std::string_view> names,
                          const CsvOptions& options);

}  // namespace fuseloop
