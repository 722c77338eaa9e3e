#include "fusion/control/tape.hpp"

namespace fuseloop {

void Tape::Options::describe(Fields& fields, const RobotSpec& /*robot*/) {
  std::vector<Row> rows;
  const std::vector<Column> columns{
      {"t", kAnyInstant}, {"speed", {-50, 50, "m/s"}}, {"steering", radians(-1.4, 1.4)}};
  fields.visit({"commands", Field::Rows{&rows, columns, 1},
                "Each desired command, and the time from which it holds.", Presence::required});
  Entries listed;
  for (const Row& row : rows) {
    listed.push_back({to_time(row[0]), {row[1], row[2]}});
  }
  if (!std::ranges::is_sorted(listed, {}, &Entry::from)) {
    fields.reject("commands", "must be in order of time");
  }
  entries = std::make_shared<const Entries>(std::move(listed));
}

Wish Tape::desire(const Situation& situation) {
  const auto next = std::ranges::upper_bound(*entries_, situation.now, {}, &Entry::from);
  return {next == entries_->begin() ? Command{} : std::prev(next)->command};
}

}  // namespace fuseloop
