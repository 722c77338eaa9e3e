#include "sim/playback/stored_history.hpp"

#include <set>

#include <fmt/format.h>

#include "sim/config/csv_numbers.hpp"
#include "sim/config/input_error.hpp"
#include "sim/log/log.hpp"
#include "sim/playback/recovered_events.hpp"
#include "sim/playback/replay_cursor.hpp"
#include "sim/storage/signal_files.hpp"
#include "sim/storage/stored_table.hpp"

namespace fuseloop {
namespace {

/// Obstacles keep to their paths and events, whatever the robot does.
class ScriptedWorld {
 public:
  ScriptedWorld(World world, std::vector<ScriptEvent> events)
      : world_(std::move(world)), events_(in_order_of_time(std::move(events))) {}

  /// The times must not fall.
  const World& at(Time time) {
    for (; next_ < events_.size() && events_[next_].at <= time; ++next_) {
      events_[next_].apply_to(world_);
    }
    return world_;
  }

 private:
  World world_;
  std::vector<ScriptEvent> events_;
  std::size_t next_ = 0;
};

/// The folder may lack groups and signals that were added after it was written.
std::deque<StoredTable> open_signal_files(const std::filesystem::path& folder,
                                          std::span<const Signal> known, History& history) {
  std::set<std::string> groups;
  for (const Signal& signal : known) {
    groups.insert(signal.name.substr(0, signal.name.find('.')));
  }
  std::deque<StoredTable> tables;
  std::vector<Signal> stored;
  for (const std::string& group : groups) {
    if (const auto file = folder / signal_file_name(group); is_regular_file(file)) {
      for (const std::string& heading :
           std::span(tables.emplace_back(file).headings()).subspan(1)) {
        stored.push_back({fmt::format("{}.{}", group, heading), "", "", nullptr});
      }
    }
  }
  history.name_signals(stored);
  for (const std::string group : {"truth", "estimate"}) {
    if (!history.has(group + ".x") || !history.has(group + ".y") ||
        !history.has(group + ".heading")) {
      throw InputError((folder / signal_file_name(group)).string() +
                       ": is missing, or lacks x, y or heading, so the run cannot be shown");
    }
  }
  return tables;
}

/// Tells whether the run took place among these obstacles, by the gap that it stored.
class GapCheck {
 public:
  explicit GapCheck(const Scenario& scenario)
      : car_(scenario.robot.car), step_(scenario.physics_step) {}

  void add(const World& world, const Sample& sample, const History& history) {
    double gap = kInfinity;
    world.search(Transform(history.pose(sample, "truth")), car_.footprint(), sample.time, gap,
                 [&](std::uint32_t, const Piece&, double found) { gap = std::min(gap, found); });
    // The stored gap is that of the last physics step, and is 0 deep inside a solid too.
    const double stored = history.value(sample, "truth.clearance");
    const double slack =
        2 * (car_.max_speed + world.top_speed(sample.time - step_)) * to_seconds(step_);
    if (std::isnan(stored) ? std::isinf(gap) : stored == 0 || std::abs(gap - stored) <= slack) {
      differs_since_ = Time::max();
    } else {
      differs_since_ = std::min(differs_since_, sample.time);
      has_failed_ = has_failed_ || sample.time - differs_since_ > step_;
    }
  }

  bool has_failed() const { return has_failed_; }

 private:
  CarSpec car_;
  Time step_;
  Time differs_since_ = Time::max();
  bool has_failed_ = false;
};

Sample read_sample(std::deque<StoredTable>& tables, const History& history) {
  Sample sample;
  sample.spread.fill(kUndefined);
  for (StoredTable& table : tables) {
    const std::optional<Time> time = stored_time(table.read_row(sample.values));
    if (!time || (&table != &tables.front() && *time != sample.time) ||
        (!history.samples().empty() && *time < history.end())) {
      table.refuse();
    }
    sample.time = *time;
  }
  return sample;
}

void read_marks(const std::filesystem::path& file, History& history) {
  for (StoredTable table(file); !table.is_done();) {
    const CsvFields& fields = table.read_fields();
    const std::optional<Time> time = stored_time(parse_csv_number(fields[0]));
    const std::optional<Mark::Kind> kind = mark_kind_named(fields[1]);
    if (!time || !kind || fields.size() != 3) {
      table.refuse();
    }
    history.add(Mark{*time, *kind, text_of_csv_cell(fields[2])});
  }
}

/// The stored run has had its teleports, even one that this version would refuse. They still keep
/// their places clear.
Scenario without_teleports(Scenario scenario) {
  std::erase_if(scenario.events, [&](const ScriptEvent& event) {
    const auto* teleport = std::get_if<ScriptEvent::Teleport>(&event.action);
    if (teleport != nullptr) {
      scenario.keep_clear.push_back(teleport->to.position);
    }
    return teleport != nullptr;
  });
  return scenario;
}

}  // namespace

StoredHistory read_stored_history(const std::filesystem::path& folder, const Scenario& scenario) {
  const Scenario setting = without_teleports(scenario);
  const Simulation unrun(setting, scenario.seed);
  History history;
  history.scene = static_scene_of(scenario, unrun);
  if (scenario.robot.landmark_sensor) {
    history.scene.landmarks = read_landmarks(folder / "landmarks.csv");
  }
  read_marks(folder / "events.csv", history);
  std::deque<StoredTable> tables = open_signal_files(folder, unrun.signals(), history);
  ScriptedWorld script(unrun.world(), scenario.events);
  GapCheck check(scenario);
  const bool has_agent_events = std::ranges::any_of(history.marks(), comes_from_agent, &Mark::kind);
  do {
    Sample sample = read_sample(tables, history);
    const World& world = script.at(sample.time);
    sample.bodies = body_poses(world, sample.time);
    check.add(world, sample, history);
    if (!has_agent_events) {
      recover_agent_events(sample, history);
    }
    history.add(std::move(sample));
  } while (!std::ranges::all_of(tables, &StoredTable::is_done));
  if (check.has_failed()) {
    history.scene.solids.clear();
  }
  return {std::move(history), !check.has_failed()};
}

}  // namespace fuseloop
