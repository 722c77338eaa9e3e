#include "sim/storage/stored_table.hpp"

#include "fusion/core/fields.hpp"
#include "sim/config/csv_numbers.hpp"

namespace fuseloop {

StoredTable::StoredTable(std::filesystem::path file) : reader_(std::move(file)) {
  const CsvFields& fields = reader_.read_record(',');
  if (fields.size() < 2) {
    refuse();
  }
  headings_.assign(fields.begin(), fields.end());
}

const CsvFields& StoredTable::read_fields() {
  line_ = reader_.line();
  const CsvFields& fields = reader_.read_record(',');
  if (fields.size() != headings_.size()) {
    refuse();
  }
  return fields;
}

double StoredTable::read_row(std::vector<double>& values) {
  const CsvFields& fields = read_fields();
  const std::optional<double> first = parse_csv_number(fields[0]);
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

void StoredTable::refuse() const {
  reader_.refuse(line_, "is not as fuseloop wrote it, so the run cannot be shown");
}

std::optional<Time> stored_time(std::optional<double> seconds) {
  return seconds && 0 <= *seconds && *seconds <= kAnyInstant.max ? std::optional(to_time(*seconds))
                                                                 : std::nullopt;
}

}  // namespace fuseloop
