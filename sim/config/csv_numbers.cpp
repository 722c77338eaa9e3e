#include "sim/config/csv_numbers.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <string>

#include <fmt/format.h>

#include "sim/config/csv_scanner.hpp"

namespace fuseloop {
namespace {

std::optional<double> parse_with_decimal_point(std::string_view text) {
  double value = 0;
  const char* begin = text.data();
  const char* end = begin + text.size();
  const auto [stop, error] = std::from_chars(begin, end, value);
  const bool valid = error == std::errc{} && stop == end && std::isfinite(value);
  return valid ? std::optional(value) : std::nullopt;
}

/// As in 1,234 but not 0,234 or 1,23.
bool comma_could_mark_thousands(std::string_view number) {
  const std::string_view digits = number.substr(number.find_first_not_of("+-\u2212"));
  const std::size_t comma = digits.find(',');
  return comma >= 1 && comma <= 3 && digits.size() == comma + 4 && digits.front() != '0';
}

}  // namespace

std::optional<double> parse_csv_number(std::string_view field) {
  if (field.starts_with('+') && !field.starts_with("+-")) {
    field.remove_prefix(1);
  }
  if (const std::optional<double> value = parse_with_decimal_point(field)) {
    return value;
  }
  constexpr std::string_view kTypesetMinus = "\u2212";
  std::string with_point(field);
  if (with_point.starts_with(kTypesetMinus)) {
    with_point.replace(0, kTypesetMinus.size(), "-");
  }
  std::ranges::replace(with_point, ',', '.');
  return parse_with_decimal_point(with_point);
}

void DecimalMarks::note(std::string_view field, int line) {
  const bool has_comma = field.find(',') != std::string_view::npos;
  if (!has_comma && field.find('.') == std::string_view::npos) {
    return;
  }
  if (const std::optional<Example>& other = has_comma ? point_ : comma_) {
    throw CsvFault(line, fmt::format("{} has another decimal mark than {} on line {}; use one mark "
                                     "throughout, and no thousands separators",
                                     csv_excerpt(field), csv_excerpt(other->field), other->line));
  }
  if (std::optional<Example>& first = has_comma ? comma_ : point_; !first) {
    first = Example{std::string(field), line};
  }
  comma_is_decimal_ = comma_is_decimal_ || (has_comma && !comma_could_mark_thousands(field));
}

void DecimalMarks::require_unambiguous() const {
  if (comma_ && !comma_is_decimal_) {
    throw CsvFault(comma_->line,
                   fmt::format("the comma in {} could mark decimals or thousands; use a decimal "
                               "point, and no thousands separators",
                               csv_excerpt(comma_->field)));
  }
}

}  // namespace fuseloop
