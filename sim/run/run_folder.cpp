#include "sim/run/run_folder.hpp"

#include <deque>
#include <map>
#include <ranges>

#include <fmt/ranges.h>

#include "sim/config/files.hpp"
#include "sim/config/input_error.hpp"
#include "sim/run/run.hpp"
#include "sim/run/text_file.hpp"

namespace fuseloop {
namespace {

class RunFolder final : public Recorder {
 public:
  RunFolder(std::filesystem::path folder, const Scenario& scenario, std::uint64_t seed);

  void begin(std::span<const Signal> signals) override;
  void record_frame(const Frame& frame) override;
  void record_mark(const Mark& mark) override;
  void record_grid(Time time, const Grid& grid) override;

  /// Writes result.json last, so a folder that has one is whole.
  void finish(const RunResult& result);

 private:
  struct Table {
    TextFile file;
    std::vector<std::size_t> signals;
  };

  TextFile& events() { return files_.front().file; }
  void open_signal_tables(std::span<const Signal> signals);

  std::filesystem::path folder_;
  Resolved resolved_;
  std::deque<Table> files_;         // events.csv, then one for each group of signals.
  std::deque<Table> trajectories_;  // Their signals are x, y and heading.
  std::vector<double> row_;
};

RunFolder::RunFolder(std::filesystem::path folder, const Scenario& scenario, std::uint64_t seed)
    : folder_(std::move(folder)), resolved_(scenario.resolved) {
  if (folder_.empty()) {
    throw InputError("--out needs the name of a folder");
  }
  if (exists(folder_) && !(is_directory(folder_) && std::filesystem::is_empty(folder_))) {
    throw InputError(folder_.string() + ": already exists; --out needs a new or an empty folder");
  }
  resolved_.set("seed", std::to_string(seed));
  resolved_.set("seeds", "1");
}

void RunFolder::begin(std::span<const Signal> signals) {
  create_directories(folder_);
  resolved_.copy_inputs(folder_);
  write_file(folder_ / "scenario.toml", resolved_.to_toml());

  files_.push_back({TextFile(folder_ / "events.csv"), {}});
  events().write("t,kind,detail\n");
  open_signal_tables(signals);
  for (const std::string group : {"truth", "estimate"}) {
    const std::size_t x = find_signal(signals, group + ".x").value_or(0);
    trajectories_.push_back({TextFile(folder_ / (group + ".tum")), {x, x + 1, x + 2}});
  }
}

void RunFolder::open_signal_tables(std::span<const Signal> signals) {
  std::map<std::string, Table*> groups;
  for (std::size_t index = 0; index < signals.size(); ++index) {
    const std::string& name = signals[index].name;
    const std::size_t dot = name.find('.');
    Table*& table = groups[name.substr(0, dot)];
    if (table == nullptr) {
      table = &files_.emplace_back(Table{TextFile(folder_ / (name.substr(0, dot) + ".csv")), {}});
      table->file.write("t");
    }
    table->file.write("," + csv_cell(name.substr(dot + 1)));
    table->signals.push_back(index);
  }
  for (const auto& [group, table] : groups) {
    table->file.write("\n");
  }
}

void RunFolder::record_frame(const Frame& frame) {
  const double time = to_seconds(frame.time);
  for (Table& table : files_ | std::views::drop(1)) {
    row_.clear();
    for (const std::size_t index : table.signals) {
      row_.push_back(frame.values[index]);
    }
    table.file.write_row(time, row_);
  }
  for (auto& [file, pose] : trajectories_) {
    const Vec2 half_turn = direction(frame.values[pose[2]] / 2);
    const std::array row{
        frame.values[pose[0]], frame.values[pose[1]], 0.0, 0.0, 0.0, half_turn.y, half_turn.x};
    file.write_row(time, row, ' ');
  }
}

void RunFolder::record_mark(const Mark& mark) {
  events().write(
      fmt::format("{},{},{}\n", to_seconds(mark.time), name_of(mark.kind), csv_cell(mark.detail)));
}

void RunFolder::record_grid(Time time, const Grid& grid) {
  const std::filesystem::path folder = folder_ / "snapshots" / fmt::to_string(to_seconds(time));
  create_directories(folder);
  TextFile file(folder / (grid.name + ".csv"));
  file.write(fmt::format("{} \\ {},{}\n", grid.rows.name, grid.columns.name,
                         fmt::join(grid.columns.ticks, ",")));
  const std::size_t width = grid.columns.ticks.size();
  for (std::size_t row = 0; row < grid.rows.ticks.size(); ++row) {
    file.write_row(grid.rows.ticks[row], std::span(grid.values).subspan(row * width, width));
  }
  file.close();
}

void RunFolder::finish(const RunResult& result) {
  for (auto* tables : {&files_, &trajectories_}) {
    for (Table& table : *tables) {
      table.file.close();
    }
  }
  write_file(folder_ / "result.json", result.to_json());
}

}  // namespace

RunResult run_into_folder(const Scenario& scenario, std::uint64_t seed,
                          const std::filesystem::path& folder) {
  RunFolder recorder(folder, scenario, seed);
  RunResult result = run_scenario(scenario, seed, std::array<Recorder*, 1>{&recorder});
  recorder.finish(result);
  return result;
}

}  // namespace fuseloop
