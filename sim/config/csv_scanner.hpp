// Cuts CSV text into records and fields, without copying it.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace fuseloop {

/// A problem on one line of CSV text. read_csv adds the file's name.
struct CsvFault : std::runtime_error {
  CsvFault(int at_line, const std::string& problem) : std::runtime_error(problem), line(at_line) {}
  int line;
};

using CsvFields = std::vector<std::string_view>;

/// Lines end in LF, CRLF or CR. The separator ' ' stands for any run of spaces and tabs.
class CsvScanner {
 public:
  explicit CsvScanner(std::string_view text, int line = 1) : rest_(text), line_(line) {}

  bool done() const { return rest_.empty(); }
  std::string_view rest() const { return rest_; }
  /// The line that comes next, counted from 1.
  int line() const { return line_; }
  bool at_comment() const;

  std::string_view read_line();
  /// Replaces `fields` with the next record's, less their padding and outer quotes. A quoted field
  /// may span lines. False if a quote is not closed at the end of its field.
  [[nodiscard]] bool read_record(char separator, CsvFields& fields);

 private:
  std::string_view take(std::size_t count);
  bool skip(char character);
  void skip_padding(char separator);
  bool skip_line_end();
  std::string_view read_plain(char separator);
  bool read_quoted(CsvFields& fields);

  std::string_view rest_;
  int line_;
};

/// A # that stands alone, unlike that of a label such as #7.
inline bool starts_plain_comment(std::string_view field) {
  return field == "#" || field.starts_with("# ");
}

/// The number of fields up to the last that is not empty.
std::size_t filled_width(const CsvFields& fields);

/// The fields of a single line; none if its quotes are broken.
CsvFields split_csv_line(std::string_view line, char separator);

/// The start of `text` in quotes, fit for one line of a message.
std::string csv_excerpt(std::string_view text);

}  // namespace fuseloop
