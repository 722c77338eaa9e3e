#include "sim/storage/stored_table.hpp"

#include <fmt/format.h>

#include "fusion/core/fields.hpp"
#include "sim/config/csv_numbers.hpp"
#include "sim/config/input_error.hpp"

namespace fuseloop {

StoredTable::StoredTable(std::filesystem::path file) : file_(std::move(file)), stream_(file_) {
  const CsvFields fields = next_fields();
  if (fields.size() < 2) {
    refuse();
  }
  headings_.assign(fields.begin(), fields.end());
}

double StoredTable::read_row(std::vector<double>& values) {
  const CsvFields fields = next_fields();
  const std::optional<double> first =
      fields.size() == headings_.size() ? parse_csv_number(fields[0]) : std::nullopt;
  if (!first) {
    refuse();
  }
  for (const std::string_view field : std::span(fields).subspan(1)) {
    const std::optional<double> value = parse_csv_number(field);
    if (!value && !field.empty() && !field.ends_with("inf")) {
      refuse();
    }
    values.push_back(value.value_or(kUndefined));
  }
  return *first;
}

void StoredTable::refuse() const { refuse_stored_line(file_, line_number_); }

CsvFields StoredTable::next_fields() {
  ++line_number_;
  return std::getline(stream_, line_) ? split_csv_line(line_, ',') : CsvFields{};
}

void refuse_stored_line(const std::filesystem::path& file, int line) {
  throw InputError(fmt::format("{}:{}: is not as fuseloop wrote it, so the run cannot be shown",
                               file.string(), line));
}

std::optional<Time> stored_time(std::optional<double> seconds) {
  return seconds && 0 <= *seconds && *seconds <= kAnyInstant.max ? std::optional(to_time(*seconds))
                                                                 : std::nullopt;
}

}  // namespace fuseloop
