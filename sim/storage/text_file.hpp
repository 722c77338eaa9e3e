#pragma once

#include <filesystem>
#include <fstream>
#include <span>

#include <fmt/format.h>

namespace fuseloop {

/// A file in a draft that is written piece by piece. A failure is an InputError that names it.
class TextFile {
 public:
  explicit TextFile(std::filesystem::path path);

  void write(std::string_view text);
  /// One line of numbers that read back exactly. An undefined one is left empty.
  void write_row(double first, std::span<const double> rest, char separator = ',');
  /// Only this tells whether the last of it was written.
  void close();

 private:
  void flush();
  void require_written() const;

  std::filesystem::path path_;
  std::ofstream stream_;
  fmt::memory_buffer buffer_;
};

/// Text as one CSV cell, which a spreadsheet will not take for a formula.
std::string csv_cell(std::string_view text);
/// The text of such a cell, given what is between its quotes.
std::string text_of_csv_cell(std::string_view field);

}  // namespace fuseloop
