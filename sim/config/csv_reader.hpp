// The one way into a CSV file. It holds only a window of the file, so a long one need not fit in
// memory. Failures are InputErrors.
#pragma once

#include <filesystem>
#include <fstream>
#include <limits>

#include "sim/config/csv_scanner.hpp"

namespace fuseloop {

class CsvReader {
 public:
  explicit CsvReader(std::filesystem::path file,
                     std::size_t max_bytes = std::numeric_limits<std::size_t>::max());
  CsvReader(const CsvReader&) = delete;
  CsvReader& operator=(const CsvReader&) = delete;

  bool done() const { return scanner_.done(); }
  /// The line that comes next, counted from 1.
  int line() const { return scanner_.line(); }

  // What these give is valid until the next call of any of them.

  /// To look ahead with, by at least 1 MiB.
  CsvScanner peek();
  std::string_view read_line();
  const CsvFields& read_record(char separator);

  [[noreturn]] void refuse(int line, std::string_view problem) const;

 private:
  void fill_window();
  void refuse_endless_lines() const;

  std::filesystem::path file_;
  std::ifstream stream_;
  std::uintmax_t unread_bytes_;
  std::string window_;
  CsvScanner scanner_{""};  // The unread part of the window.
  CsvFields fields_;
};

}  // namespace fuseloop
