#include "sim/config/csv.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

#include <fmt/format.h>

#include "sim/config/csv_header.hpp"
#include "sim/config/csv_numbers.hpp"
#include "sim/config/csv_scanner.hpp"
#include "sim/config/csv_units.hpp"
#include "sim/config/files.hpp"
#include "sim/config/input_error.hpp"

namespace fuseloop {
namespace {

/// A line's fields take many times its own size.
void refuse_endless_lines(std::string_view text) {
  for (std::size_t start = 0; text.size() - start > kMebibyte;) {
    const std::size_t last_end = text.substr(start, kMebibyte + 1).find_last_of("\r\n");
    if (last_end == std::string_view::npos) {
      CsvScanner before(text.substr(0, start));
      while (!before.done()) {
        before.read_line();
      }
      throw CsvFault(before.line(), "a line may have at most 1 MiB");
    }
    start += last_end + 1;
  }
}

std::string_view csv_text(std::string_view bytes) {
  if (bytes.find('\0') != std::string_view::npos) {
    throw CsvFault(1,
                   "the file has zero bytes in it, as UTF-16 text and workbooks do; save it as "
                   "CSV in UTF-8");
  }
  refuse_endless_lines(bytes);
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  return bytes.substr(bytes.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
}

/// The number of fields up to the last that is not empty.
std::size_t filled_width(const CsvFields& fields) {
  std::size_t width = fields.size();
  while (width > 0 && fields[width - 1].empty()) {
    --width;
  }
  return width;
}

bool is_summary_label(std::string_view field) {
  constexpr std::array<std::string_view, 5> kLabels{"total", "totals", "sum", "average", "mean"};
  return std::ranges::find(kLabels, heading_letters(field)) != kLabels.end();
}

class CsvTableReader {
 public:
  CsvTableReader(std::string_view text, std::span<const std::string_view> names,
                 std::string_view optional)
      : scanner_(text),
        header_(read_csv_header(scanner_, names)),
        named_width_(filled_width(header_.headings)),
        marks_(header_.separator) {
    table_.width = names.size();
    if (!optional.empty()) {
      add_optional_column(header_, optional);
      ++table_.width;
    }
  }

  CsvTable read(std::size_t most_rows) && {
    while (!scanner_.done()) {
      if (scanner_.at_comment()) {
        skip_comment();
      } else {
        read_row();
      }
      if (table_.rows() > most_rows) {
        throw CsvFault(table_.lines.back(),
                       fmt::format("the file may have at most {} rows", most_rows));
      }
    }
    marks_.require_unambiguous();
    refuse_summary_row();
    return std::move(table_);
  }

 private:
  bool fits_header(const CsvFields& fields) const {
    return fields.size() >= named_width_ && filled_width(fields) <= header_.headings.size();
  }

  /// A row may start with # too: a label such as #7, or a spreadsheet's #N/A.
  bool could_be_row(const CsvFields& fields) const {
    if (fields.size() < 2 || !fits_header(fields) || fields[0] == "#" ||
        fields[0].starts_with("# ")) {
      return false;
    }
    return std::ranges::all_of(header_.columns, [&](const CsvColumn& column) {
      return column.position == 0 ? !parse_csv_number(fields[0].substr(1))
                                  : parse_csv_number(fields[column.position]).has_value();
    });
  }

  void skip_comment() {
    const int line = scanner_.line();
    const std::string_view text = scanner_.read_line();
    if (could_be_row(split_csv_line(text, header_.separator))) {
      throw CsvFault(line, fmt::format("{} could be a comment or a row; put a space after the # of "
                                       "a comment, quotes around a label, or a number for an error",
                                       csv_excerpt(text)));
    }
  }

  void read_row() {
    CsvScanner start = scanner_;
    const int line = start.line();
    if (!scanner_.read_record(header_.separator, fields_)) {
      throw CsvFault(line, fmt::format("a quote in {} is not closed at the end of its field; close "
                                       "it, and double any quote inside the field",
                                       csv_excerpt(start.read_line())));
    }
    if (filled_width(fields_) == 0) {
      return;
    }
    if (!fits_header(fields_)) {
      refuse_width(line, start.read_line());
    }
    for (const CsvColumn& column : header_.columns) {
      table_.values.push_back(read_value(column, line));
    }
    table_.lines.push_back(line);
    table_.values.resize(table_.rows() * table_.width);
    last_label_ = fields_.front();
  }

  void refuse_summary_row() const {
    if (is_summary_label(last_label_)) {
      throw CsvFault(table_.lines.back(),
                     fmt::format("the last row, {}, looks like a summary of the others; remove it, "
                                 "or give it another label",
                                 csv_excerpt(last_label_)));
    }
  }

  [[noreturn]] void refuse_width(int line, std::string_view text) const {
    const std::string_view fix = fields_.size() < named_width_
                                     ? "give every column a field, separated as in the header"
                                     : "remove the rest, or quote a field that holds the separator";
    throw CsvFault(
        line, fmt::format("the header on line {} has {} fields, but {} has {}; {}", header_.line,
                          named_width_, csv_excerpt(text), fields_.size(), fix));
  }

  double read_value(const CsvColumn& column, int line) {
    const std::string_view field = fields_[column.position];
    const std::optional<double> number = parse_csv_number(field);
    if (!number || !std::isfinite(column.unit.to_si(*number))) {
      throw CsvFault(line, fmt::format("{} is {}; write a finite number in ASCII, such as -1234.5, "
                                       "with no unit or thousands separator, or remove the row",
                                       column.name, field.empty() ? "empty" : csv_excerpt(field)));
    }
    marks_.note(field, line);
    return column.unit.to_si(*number);
  }

  CsvScanner scanner_;
  CsvHeader header_;
  std::size_t named_width_;
  DecimalMarks marks_;
  CsvFields fields_;
  std::string_view last_label_;
  CsvTable table_;
};

}  // namespace

CsvTable read_csv(const std::filesystem::path& file, std::span<const std::string_view> columns,
                  std::string_view optional, std::size_t most_rows) {
  const std::string bytes = read_file(file, kLargestDataFile);
  try {
    return CsvTableReader(csv_text(bytes), columns, optional).read(most_rows);
  } catch (const CsvFault& fault) {
    throw InputError(fmt::format("{}:{}: {}", file.string(), fault.line, fault.what()));
  }
}

}  // namespace fuseloop
