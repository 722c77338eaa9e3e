#pragma once

#include <filesystem>

#include "fusion/core/time.hpp"
#include "sim/config/csv_reader.hpp"

namespace fuseloop {

/// A table that a run wrote, read a row at a time, since a long run's need not fit in
/// memory. Throws InputError.
class StoredTable {
 public:
  explicit StoredTable(std::filesystem::path file);

  const std::vector<std::string>& headings() const { return headings_; }
  bool is_done() const { return reader_.done(); }
  /// One for each heading. They are valid until the next row is read.
  const CsvFields& read_fields();
  /// Returns the row's first number, and appends the others to `values`.
  double read_row(std::vector<double>& values);
  /// At the last line read.
  [[noreturn]] void refuse() const;

 private:
  CsvReader reader_;
  int line_ = 1;
  std::vector<std::string> headings_;
};

/// None unless a run can last that long.
std::optional<Time> stored_time(std::optional<double> seconds);

}  // namespace fuseloop
