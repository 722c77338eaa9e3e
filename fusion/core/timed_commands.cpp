#include "fusion/core/timed_commands.hpp"

namespace fuseloop {

void TimedCommands::describe(Fields& fields, std::string_view doc, Presence presence) {
  std::vector<Row> rows;
  const std::vector<Column> columns{
      {"t", kAnyInstant}, {"speed", {-50, 50, "m/s"}}, {"steering", radians(-1.4, 1.4)}};
  fields.visit({"commands", Field::Rows{&rows, columns, 1}, doc, presence});
  entries.clear();
  for (const Row& row : rows) {
    entries.push_back({to_time(row[0]), {row[1], row[2]}});
  }
  if (!std::ranges::is_sorted(entries, {}, &Entry::from)) {
    fields.reject("commands", "must be in order of time");
  }
}

std::optional<Command> TimedCommands::at(Time time) const {
  const auto next = std::ranges::upper_bound(entries, time, {}, &Entry::from);
  return next == entries.begin() ? std::nullopt : std::optional(std::prev(next)->command);
}

}  // namespace fuseloop
