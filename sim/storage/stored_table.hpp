#pragma once

#include <filesystem>
#include <fstream>

#include "fusion/core/time.hpp"
#include "sim/config/csv_scanner.hpp"

namespace fuseloop {

/// A table of numbers that a run wrote, read a row at a time, since a long run's need not fit in
/// memory. Throws InputError.
class StoredTable {
 public:
  explicit StoredTable(std::filesystem::path file);

  const std::vector<std::string>& headings() const { return headings_; }
  bool is_done() { return stream_.peek() == std::ifstream::traits_type::eof(); }
  /// Returns the row's first number, and appends the others to `values`.
  double read_row(std::vector<double>& values);
  /// At the last line read.
  [[noreturn]] void refuse() const;

 private:
  CsvFields next_fields();

  std::filesystem::path file_;
  std::ifstream stream_;
  std::string line_;
  int line_number_ = 0;
  std::vector<std::string> headings_;
};

[[noreturn]] void refuse_stored_line(const std::filesystem::path& file, int line);

/// None unless a run can last that long.
std::optional<Time> stored_time(std::optional<double> seconds);

}  // namespace fuseloop
