#include "sim/playback/stored_run.hpp"

#include <fmt/format.h>

#include "sim/config/files.hpp"
#include "sim/config/input_error.hpp"
#include "sim/metrics/scores.hpp"
#include "sim/playback/stored_history.hpp"
#include "sim/storage/stored_snapshots.hpp"

namespace fuseloop {
namespace {

/// Of what the robot had in mind, a run folder holds only the snapshots.
class StoredSource final : public RunSource {
 public:
  StoredSource(History history, RunResult result, const std::filesystem::path& folder)
      : history_(std::move(history)), snapshots_(find_snapshots(folder)) {
    history_.result = result;
    for (const auto& [time, snapshot] : snapshots_) {
      history_.snapshots.push_back(time);
    }
    moment_.so_far = std::move(result);
    reach({}, kNoDeadline);
  }

  const History& history() const override { return history_; }
  bool reach(Time time, Deadline /*deadline*/) override {
    moment_.sample = history_.at(time);
    moment_.is_last = time >= history_.end();
    const auto snapshot = snapshots_.find(time);
    moment_.grids =
        snapshot != snapshots_.end() ? read_snapshot(snapshot->second) : std::vector<Grid>{};
    return true;
  }
  const Moment& moment(Grids /*grids*/) override { return moment_; }
  bool complete(Deadline /*deadline*/) override { return true; }
  bool prepare(Deadline /*deadline*/) override { return true; }

 private:
  History history_;
  std::map<Time, std::filesystem::path> snapshots_;
  Moment moment_;
};

/// Null if the scenario now gives another run, or none: this version may refuse what an earlier
/// ran.
std::shared_ptr<Playback> repeat(const Scenario& scenario, const std::string& digest) {
  try {
    auto playback = std::make_shared<Playback>(scenario);
    return playback->finish().digest == digest ? playback : nullptr;
  } catch (const InputError&) {
    return nullptr;
  }
}

}  // namespace

bool StoredRun::is_in(const std::filesystem::path& folder) {
  std::error_code unreadable;
  return exists(folder / "result.json", unreadable) && exists(scenario_file(folder), unreadable);
}

std::filesystem::path StoredRun::scenario_file(const std::filesystem::path& folder) {
  return folder / "scenario.toml";
}

StoredRun::StoredRun(std::filesystem::path folder) : folder_(std::move(folder)) {
  const std::filesystem::path file = folder_ / "result.json";
  try {
    result_ = RunResult::from_json(read_file(file), Scores().metrics());
  } catch (const std::invalid_argument& error) {
    throw InputError(fmt::format("{}: {}", file.string(), error.what()));
  }
}

StoredRun::Showing StoredRun::show(const Scenario& scenario) const {
  if (std::shared_ptr<Playback> playback = repeat(scenario, result_.digest)) {
    return {std::move(playback), ""};
  }
  auto [history, has_obstacles] = read_stored_history(folder_, scenario);
  return {std::make_shared<StoredSource>(std::move(history), result_, folder_),
          fmt::format(
              "This is the stored run, without plans, sightings or camera frames and with its "
              "final metrics, since its scenario.toml now gives another. That file's obstacles {}.",
              has_obstacles ? "fit it, and are drawn" : "do not fit it, and are not drawn")};
}

}  // namespace fuseloop
