#include "sim/config/csv_header.hpp"

#include <algorithm>
#include <optional>
#include <tuple>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "sim/config/csv_numbers.hpp"

namespace fuseloop {
namespace {

constexpr std::string_view kCsvSeparators = ",;\t| ";
constexpr int kLastCsvHeaderLine = 1000;

/// One way to read a line as the header.
struct HeaderCandidate {
  CsvHeader header;
  std::size_t names_found = 0;
  bool commented = false;

  /// Prose may mention the columns too, so a plain line and a visible separator count for more.
  auto rank() const { return std::tuple(names_found, !commented, header.separator != ' '); }
};

/// Keeps "x (mm)" in one piece where spaces separate the headings.
CsvFields join_bracketed_units(const CsvFields& words) {
  CsvFields headings;
  for (const std::string_view word : words) {
    if (!headings.empty() && (word.starts_with('(') || word.starts_with('['))) {
      const char* begin = headings.back().data();
      headings.back() = {begin, word.data() + word.size()};
    } else {
      headings.push_back(word);
    }
  }
  return headings;
}

std::string_view without_comment_mark(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of("# "), text.size()));
}

/// Returns whether there are any.
bool add_columns_named(CsvHeader& header, std::string_view name) {
  const std::size_t before = header.columns.size();
  for (std::size_t position = 0; position < header.headings.size(); ++position) {
    if (const auto unit = match_heading(without_comment_mark(header.headings[position]), name)) {
      header.columns.push_back({name, position, *unit});
    }
  }
  return header.columns.size() > before;
}

HeaderCandidate read_as_header(CsvScanner scanner, char separator,
                               std::span<const std::string_view> names) {
  HeaderCandidate candidate;
  candidate.commented = scanner.at_comment();
  CsvHeader& header = candidate.header;
  header.line = scanner.line();
  header.text = scanner.read_line();
  header.separator = separator;
  const CsvFields fields = split_csv_line(without_comment_mark(header.text), separator);
  header.headings = separator == ' ' ? join_bracketed_units(fields) : fields;
  for (const std::string_view name : names) {
    candidate.names_found += add_columns_named(header, name) ? 1U : 0U;
  }
  return candidate;
}

bool is_csv_number(std::string_view field) { return parse_csv_number(field).has_value(); }

bool is_row_of_numbers(std::string_view line, std::size_t width) {
  return std::ranges::any_of(kCsvSeparators, [&](char separator) {
    const CsvFields fields = split_csv_line(line, separator);
    return fields.size() >= width && std::ranges::all_of(fields, is_csv_number);
  });
}

bool is_row_below(const CsvHeader& header, std::string_view line) {
  const CsvFields fields = split_csv_line(line, header.separator);
  return fields.size() == header.headings.size() &&
         std::ranges::any_of(header.columns, [&](const CsvColumn& column) {
           return is_csv_number(fields[column.position]);
         });
}

/// The best line above the first row of data; of equals, the last.
HeaderCandidate best_header(CsvScanner scanner, std::span<const std::string_view> names) {
  HeaderCandidate best;
  while (!scanner.done() && scanner.line() <= kLastCsvHeaderLine) {
    const CsvScanner start = scanner;
    const std::string_view line = scanner.read_line();
    const bool complete = best.names_found == names.size();
    if (!start.at_comment() &&
        (is_row_of_numbers(line, names.size()) || (complete && is_row_below(best.header, line)))) {
      break;
    }
    for (const char separator : kCsvSeparators) {
      HeaderCandidate candidate = read_as_header(start, separator, names);
      const bool later = candidate.header.line > best.header.line;
      if (candidate.names_found > 0 &&
          (later ? candidate.rank() >= best.rank() : candidate.rank() > best.rank())) {
        best = std::move(candidate);
      }
    }
  }
  return best;
}

void require_one_column(const CsvHeader& header, std::string_view name) {
  CsvFields matches;
  for (const CsvColumn& column : header.columns) {
    if (column.name == name) {
      matches.push_back(header.headings[column.position]);
    }
  }
  if (matches.empty()) {
    throw CsvFault(header.line,
                   fmt::format("the header {} has no column \"{}\"; add one of that name, alone or "
                               "with a unit ({})",
                               csv_excerpt(header.text), name, units_of_column(name)));
  }
  if (matches.size() > 1) {
    throw CsvFault(header.line,
                   fmt::format("{} and {} both name the column \"{}\"; remove or rename one",
                               csv_excerpt(matches[0]), csv_excerpt(matches[1]), name));
  }
}

[[noreturn]] void refuse_missing_header(CsvScanner scanner,
                                        std::span<const std::string_view> names) {
  const std::string start =
      scanner.done() ? "is empty" : "starts with " + csv_excerpt(scanner.read_line());
  throw CsvFault(1, fmt::format("no header names the columns, and the file {}; put the line "
                                "\"{}\" above the numbers",
                                start, fmt::join(names, ",")));
}

}  // namespace

CsvHeader read_csv_header(CsvScanner& scanner, std::span<const std::string_view> names) {
  CsvHeader header = best_header(scanner, names).header;
  if (header.columns.empty()) {
    refuse_missing_header(scanner, names);
  }
  for (const std::string_view name : names) {
    require_one_column(header, name);
  }
  while (!scanner.done() && scanner.line() <= header.line) {
    scanner.read_line();
  }
  return header;
}

void add_optional_column(CsvHeader& header, std::string_view name) {
  if (add_columns_named(header, name)) {
    require_one_column(header, name);
  }
}

}  // namespace fuseloop
