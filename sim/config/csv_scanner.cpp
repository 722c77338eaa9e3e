#include "sim/config/csv_scanner.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace fuseloop {
namespace {

bool is_csv_padding(char character) { return character == ' ' || character == '\t'; }
bool is_csv_line_end(char character) { return character == '\n' || character == '\r'; }

template <typename Predicate>
std::size_t length_until(std::string_view text, Predicate is_end) {
  return static_cast<std::size_t>(std::ranges::find_if(text, is_end) - text.begin());
}

}  // namespace

bool CsvScanner::at_comment() const {
  CsvScanner ahead = *this;
  ahead.skip_padding(' ');
  return ahead.skip('#');
}

std::string_view CsvScanner::read_line() {
  const std::string_view text = take(length_until(rest_, is_csv_line_end));
  skip_line_end();
  return text;
}

bool CsvScanner::read_record(char separator, CsvFields& fields) {
  fields.clear();
  while (true) {
    skip_padding(separator);
    if (!skip('"')) {
      fields.push_back(read_plain(separator));
    } else if (!read_quoted(fields)) {
      return false;
    }
    skip_padding(separator);
    if (skip_line_end() || done()) {
      return true;
    }
    if (separator != ' ' && !skip(separator)) {
      return false;
    }
  }
}

std::string_view CsvScanner::take(std::size_t count) {
  const std::string_view taken = rest_.substr(0, count);
  rest_.remove_prefix(taken.size());
  return taken;
}

bool CsvScanner::skip(char character) {
  const bool found = rest_.starts_with(character);
  rest_.remove_prefix(found ? 1 : 0);
  return found;
}

void CsvScanner::skip_padding(char separator) {
  while (skip(' ') || (separator != '\t' && skip('\t'))) {
  }
}

bool CsvScanner::skip_line_end() {
  const bool carriage_return = skip('\r');
  const bool found = skip('\n') || carriage_return;
  line_ += found ? 1 : 0;
  return found;
}

std::string_view CsvScanner::read_plain(char separator) {
  std::string_view field = take(length_until(rest_, [separator](char next) {
    return next == separator || is_csv_line_end(next) || (separator == ' ' && next == '\t');
  }));
  while (!field.empty() && is_csv_padding(field.back())) {
    field.remove_suffix(1);
  }
  return field;
}

bool CsvScanner::read_quoted(CsvFields& fields) {
  skip_padding(' ');
  const std::string_view start = rest_;
  while (!done()) {
    if (skip('"')) {
      if (!skip('"')) {
        const std::string_view field = start.substr(0, start.size() - rest_.size() - 1);
        fields.push_back(field.substr(0, field.find_last_not_of(" \t") + 1));
        return true;
      }
    } else if (!skip_line_end()) {
      take(1);
    }
  }
  return false;
}

std::size_t filled_width(const CsvFields& fields) {
  std::size_t width = fields.size();
  while (width > 0 && fields[width - 1].empty()) {
    --width;
  }
  return width;
}

CsvFields split_csv_line(std::string_view line, char separator) {
  CsvFields fields;
  if (!CsvScanner(line).read_record(separator, fields)) {
    fields.clear();
  }
  return fields;
}

std::string csv_excerpt(std::string_view text) {
  constexpr std::size_t kLongest = 80;
  const std::string_view start = CsvScanner(text.substr(0, kLongest)).read_line();
  return fmt::format("\"{}{}\"", start, start.size() < text.size() ? "..." : "");
}

}  // namespace fuseloop
