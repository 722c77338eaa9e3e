// The numbers of a CSV file, written with a decimal point or a decimal comma.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace fuseloop {

/// The value of a field that is one finite number.
std::optional<double> parse_csv_number(std::string_view field);

/// Watches a file's numbers, so that a thousands separator is never taken for a decimal mark.
/// Throws CsvFault.
class DecimalMarks {
 public:
  explicit DecimalMarks(char separator) : comma_is_decimal_(separator == ';') {}

  /// Refuses a file that has both marks.
  void note(std::string_view field, int line);
  /// Refuses a file in which every comma could mark thousands.
  void require_unambiguous() const;

 private:
  struct Example {
    std::string field;
    int line;
  };

  std::optional<Example> point_;
  std::optional<Example> comma_;
  bool comma_is_decimal_;
};

}  // namespace fuseloop
