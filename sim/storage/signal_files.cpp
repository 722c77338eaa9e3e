#include "sim/storage/signal_files.hpp"

namespace fuseloop {

std::string signal_file_name(const std::string& group) {
  constexpr std::array kTaken{"diagnosis", "events", "landmarks", "odometry", "sightings"};
  return group + (std::ranges::count(kTaken, group) > 0 ? "_signals.csv" : ".csv");
}

void SignalFiles::begin(std::span<const Signal> signals) {
  std::map<std::string, Table*> groups;
  for (std::size_t index = 0; index < signals.size(); ++index) {
    const std::string& name = signals[index].name;
    const std::size_t dot = name.find('.');
    const std::string group = name.substr(0, dot);
    Table*& table = groups[group];
    if (table == nullptr) {
      table = &tables_.emplace_back(Table{TextFile(folder_ / signal_file_name(group)), {}});
      table->file.write("t");
    }
    table->file.write("," + csv_cell(name.substr(dot + 1)));
    table->signals.push_back(index);
  }
  for (Table& table : tables_) {
    table.file.write("\n");
  }
  for (const std::string group : {"truth", "estimate"}) {
    const std::size_t x = find_signal(signals, group + ".x").value_or(0);
    trajectories_.push_back({TextFile(folder_ / (group + ".tum")), {x, x + 1, x + 2}});
  }
}

void SignalFiles::record_frame(const Frame& frame) {
  const double time = epoch_ + to_seconds(frame.time);
  for (Table& table : tables_) {
    row_.clear();
    for (const std::size_t index : table.signals) {
      row_.push_back(frame.values[index]);
    }
    table.file.write_row(time, row_);
  }
  for (auto& [file, pose] : trajectories_) {
    if (!std::isnan(frame.values[pose[0]])) {
      const Vec2 half_turn = direction(frame.values[pose[2]] / 2);
      const std::array row{
          frame.values[pose[0]], frame.values[pose[1]], 0.0, 0.0, 0.0, half_turn.y, half_turn.x};
      file.write_row(time, row, ' ');
    }
  }
}

void SignalFiles::close() {
  for (auto* tables : {&tables_, &trajectories_}) {
    for (Table& table : *tables) {
      table.file.close();
    }
  }
}

}  // namespace fuseloop
