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
  const std::string_view text = scanner.read_line();
  header.title = "the header " + csv_excerpt(text);
  header.separator = separator;
  const CsvFields fields = split_csv_line(without_comment_mark(text), separator);
  const CsvFields headings = separator == ' ' ? join_bracketed_units(fields) : fields;
  header.headings.assign(headings.begin(), headings.end());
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

void require_one_column(const CsvHeader& header, std::string_view name, std::string_view instead) {
  CsvFields matches;
  for (const CsvColumn& column : header.columns) {
    if (column.name == name) {
      matches.emplace_back(header.headings[column.position]);
    }
  }
  const int line = std::max(header.line, 1);
  if (matches.empty()) {
    throw CsvFault(
        line, fmt::format("{} has no column \"{}\"; add one of that name, alone or with a "
                          "unit ({}){}{}",
                          header.title, name, units_of_column(name), instead.empty() ? "" : ", or ",
                          instead));
  }
  if (matches.size() > 1) {
    throw CsvFault(line, fmt::format("{} and {} both name the column \"{}\"; remove or rename one",
                                     csv_excerpt(matches[0]), csv_excerpt(matches[1]), name));
  }
}

/// A line as numbers without a header.
struct BareRow {
  int line = 0;
  char separator = ',';
  CsvFields fields;
  std::ptrdiff_t numbers = 0;
};

bool is_number_or_nan(std::string_view field) {
  return is_csv_number(field) || heading_letters(field) == "nan";
}

/// By the separator that leaves the most numbers and, of those, the least else.
BareRow read_as_row(CsvScanner scanner) {
  BareRow best{scanner.line(), ',', {}, 0};
  const std::string_view text = scanner.read_line();
  for (const char separator : kCsvSeparators) {
    CsvFields fields = split_csv_line(text, separator);
    const std::ptrdiff_t numbers = std::ranges::count_if(fields, is_number_or_nan);
    // Columns of numbers are lined up with tabs and spaces alike.
    const bool is_padded = best.separator == '\t' && numbers == std::ssize(best.fields);
    if (numbers > best.numbers ||
        (numbers == best.numbers &&
         (fields.size() < best.fields.size() || (is_padded && fields == best.fields)))) {
      best = {best.line, separator, std::move(fields), numbers};
    }
  }
  return best;
}

/// A title may have a number among its words. A row may start with #, as with #N/A.
std::optional<BareRow> first_row(CsvScanner scanner) {
  for (; !scanner.done() && scanner.line() <= kLastCsvHeaderLine; scanner.read_line()) {
    BareRow row = read_as_row(scanner);
    const bool is_prose = row.separator == ' ' && 2 * row.numbers < std::ssize(row.fields);
    if (row.numbers > 0 && !is_prose && !starts_plain_comment(row.fields[0])) {
      return row;
    }
  }
  return std::nullopt;
}

/// The advice must fit the file as it is: its separator, and its number of fields.
[[noreturn]] void refuse_missing_header(CsvScanner scanner, std::span<const std::string_view> names,
                                        const CsvOptions& options) {
  const std::optional<BareRow> row = first_row(scanner);
  if (!row) {
    throw CsvFault(
        1, fmt::format("no header names the columns {}, and the file {}", fmt::join(names, ", "),
                       scanner.done() ? "is empty" : "has no numbers"));
  }
  CsvFields headings;
  for (const std::string_view field : std::span(row->fields).first(filled_width(row->fields))) {
    const bool is_next = !names.empty() && is_number_or_nan(field);
    headings.push_back(is_next ? names.front() : "other");
    names = names.subspan(is_next ? 1 : 0);
  }
  const std::string separator(1, row->separator == '\t' ? ' ' : row->separator);
  std::string advice = fmt::format(
      "no header names the columns; name the {} fields in their order, as with the line \"{}\" "
      "right "
      "above this one",
      headings.size(), fmt::join(headings, separator));
  if (options.headings) {
    advice +=
        fmt::format(R"( or with columns = ["{}"] beside `file`)", fmt::join(headings, R"(", ")"));
  }
  if (!names.empty()) {
    const bool has_remedy = names.size() == 1 && !options.instead_of_last.empty();
    advice += fmt::format(". No field is left for {}, so {}", fmt::join(names, ", "),
                          has_remedy ? options.instead_of_last : "add that too");
  }
  throw CsvFault(row->line, advice);
}

/// The file may have a header of other names, but none that says otherwise of these.
void refuse_contradiction(const CsvHeader& given, CsvScanner scanner) {
  for (; scanner.line() <= given.line && !scanner.done(); scanner.read_line()) {
    for (const CsvColumn& column : given.columns) {
      const CsvHeader own = read_as_header(scanner, given.separator, {&column.name, 1}).header;
      if (!scanner.at_comment() && own.headings.size() == given.headings.size() &&
          !own.columns.empty() && std::ranges::find(own.columns, column) == own.columns.end()) {
        throw CsvFault(own.line, fmt::format("{} and {} disagree on {}; change or remove one",
                                             own.title, given.title, column.name));
      }
    }
  }
}

CsvHeader given_header(CsvScanner scanner, std::span<const std::string_view> names,
                       const std::vector<std::string>& headings) {
  const std::optional<BareRow> row = first_row(scanner);
  CsvHeader header{.line = row ? row->line - 1 : 0,
                   .is_given = true,
                   .title = fmt::format("the list of columns [{}]", fmt::join(headings, ", ")),
                   .separator = row ? row->separator : ',',
                   .headings = headings,
                   .columns = {}};
  for (const std::string_view name : names) {
    add_columns_named(header, name);
  }
  refuse_contradiction(header, scanner);
  return header;
}

}  // namespace

CsvHeader find_csv_header(CsvScanner scanner, std::span<const std::string_view> names,
                          const CsvOptions& options) {
  CsvHeader header = options.headings && !options.headings->empty()
                         ? given_header(scanner, names, *options.headings)
                         : best_header(scanner, names).header;
  if (header.headings.empty()) {
    refuse_missing_header(scanner, names, options);
  }
  for (const std::string_view name : names) {
    require_one_column(header, name, name == names.back() ? options.instead_of_last : "");
  }
  if (!options.optional.empty() && add_columns_named(header, options.optional)) {
    require_one_column(header, options.optional, "");
  }
  return header;
}

}  // namespace fuseloop
