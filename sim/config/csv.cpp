#include "sim/config/csv.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

#include <fmt/format.h>

#include "sim/config/csv_header.hpp"
#include "sim/config/csv_numbers.hpp"
#include "sim/config/csv_reader.hpp"
#include "sim/config/csv_units.hpp"
#include "sim/config/files.hpp"

namespace fuseloop {
namespace {

bool is_summary_label(std::string_view field) {
  constexpr std::array<std::string_view, 5> kLabels{"total", "totals", "sum", "average", "mean"};
  return std::ranges::find(kLabels, heading_letters(field)) != kLabels.end();
}

class CsvTableReader {
 public:
  CsvTableReader(CsvReader& reader, std::span<const std::string_view> names,
                 const CsvOptions& options)
      : reader_(reader),
        header_(find_csv_header(reader.peek(), names, options)),
        named_width_(filled_width({header_.headings.begin(), header_.headings.end()})),
        marks_(header_.separator) {
    table_.width = names.size() + (options.optional.empty() ? 0 : 1);
    while (!reader_.done() && reader_.line() <= header_.line) {
      reader_.read_line();
    }
  }

  CsvTable read(std::size_t most_rows) && {
    while (!reader_.done()) {
      if (reader_.peek().at_comment()) {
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
    if (fields.size() < 2 || !fits_header(fields) || starts_plain_comment(fields[0])) {
      return false;
    }
    return std::ranges::all_of(header_.columns, [&](const CsvColumn& column) {
      return column.position == 0 ? !parse_csv_number(fields[0].substr(1))
                                  : parse_csv_number(fields[column.position]).has_value();
    });
  }

  void skip_comment() {
    const int line = reader_.line();
    const std::string_view text = reader_.read_line();
    if (could_be_row(split_csv_line(text, header_.separator))) {
      throw CsvFault(line, fmt::format("{} could be a comment or a row; put a space after the # of "
                                       "a comment, quotes around a label, or a number for an error",
                                       csv_excerpt(text)));
    }
  }

  void read_row() {
    CsvScanner start = reader_.peek();
    const int line = start.line();
    const CsvFields& fields = reader_.read_record(header_.separator);
    if (filled_width(fields) == 0) {
      return;
    }
    if (!fits_header(fields)) {
      refuse_width(line, start.read_line(), fields.size());
    }
    for (const CsvColumn& column : header_.columns) {
      table_.values.push_back(read_value(fields[column.position], column, line));
    }
    table_.lines.push_back(line);
    table_.values.resize(table_.rows() * table_.width);
    last_label_ = fields.front();
  }

  void refuse_summary_row() const {
    if (is_summary_label(last_label_)) {
      throw CsvFault(table_.lines.back(),
                     fmt::format("the last row, {}, looks like a summary of the others; remove it, "
                                 "or give it another label",
                                 csv_excerpt(last_label_)));
    }
  }

  [[noreturn]] void refuse_width(int line, std::string_view text, std::size_t width) const {
    const std::string_view fix = width < named_width_
                                     ? "give every column a field, with one separator throughout"
                                     : "name the rest, or quote a field that holds the separator";
    throw CsvFault(
        line, fmt::format("{} has {} fields, but {} has {}; {}",
                          header_.is_given ? header_.title
                                           : fmt::format("the header on line {}", header_.line),
                          named_width_, csv_excerpt(text), width, fix));
  }

  double read_value(std::string_view field, const CsvColumn& column, int line) {
    const std::optional<double> number = parse_csv_number(field);
    if (!number || !std::isfinite(column.unit.to_si(*number))) {
      throw CsvFault(line, fmt::format("{} is {}; write a finite number in ASCII, such as -1234.5, "
                                       "with no unit or thousands separator, or remove the row",
                                       column.name, field.empty() ? "empty" : csv_excerpt(field)));
    }
    marks_.note(field, line);
    return column.unit.to_si(*number);
  }

  CsvReader& reader_;
  CsvHeader header_;
  std::size_t named_width_;
  DecimalMarks marks_;
  std::string last_label_;
  CsvTable table_;
};

}  // namespace

CsvTable read_csv(const std::filesystem::path& file, std::span<const std::string_view> columns,
                  const CsvOptions& options) {
  CsvReader reader(file, kLargestDataFile);
  try {
    return CsvTableReader(reader, columns, options).read(options.most_rows);
  } catch (const CsvFault& fault) {
    reader.refuse(fault.line, fault.what());
  }
}

}  // namespace fuseloop
