#include "sim/experiment/sweep/plan.hpp"

#include <set>
#include <sstream>

#include <fmt/format.h>

#include "sim/config/files.hpp"
#include "sim/config/input_error.hpp"
#include "sim/config/output.hpp"
#include "sim/experiment/identity.hpp"
#include "sim/experiment/shell.hpp"

namespace fuseloop {
namespace {

constexpr std::string_view kPointFileStart = "point-";

std::string text_hash(std::string_view text) {
  Fingerprint fingerprint;
  fingerprint.add(text);
  return fingerprint.text();
}

std::optional<std::string> first_changed_line(const std::string& before, const std::string& now) {
  std::istringstream old_lines(before);
  std::istringstream new_lines(now);
  while (old_lines || new_lines) {
    std::string old_line;
    std::string new_line;
    std::getline(old_lines, old_line);
    std::getline(new_lines, new_line);
    if (old_line != new_line) {
      return fmt::format("`{:.80}` is now `{:.80}`", old_line, new_line);
    }
  }
  return std::nullopt;
}

}  // namespace

SweepIdentity SweepIdentity::stored_in(SweepDatabase& database) {
  return {database.fact("inputs").value_or(""), database.fact("build").value_or("")};
}

void SweepIdentity::store_in(SweepDatabase& database) const {
  database.set_fact("inputs", inputs);
  database.set_fact("build", build);
}

std::vector<std::string> SweepPlan::freeze(const SweepDesign& design, ScenarioLoader& loader,
                                           const std::filesystem::path& folder) {
  // First, since a component may load libraries that a resumed sweep has not loaded yet.
  const std::string build = build_fingerprint();
  create_directories(folder);
  SweepDatabase database(folder / kFile, SweepDatabase::Access::write);
  Fingerprint fingerprint;
  Resolved::Copies copies;
  std::uint64_t number = 0;
  // The keys are the labels of point 0.
  const auto add_labels = [&](const std::vector<std::string>& labels) {
    for (std::uint64_t axis = 0; axis < labels.size(); ++axis) {
      fingerprint.add(labels[axis]);
      database.run("INSERT INTO labels VALUES (?, ?, ?)", {number, axis, labels[axis]});
    }
  };
  const auto add_point = [&](const std::vector<std::string>& labels, Scenario& scenario) {
    if (++number == 1) {
      database.set_fact("first_seed", scenario.seed);
    }
    add_labels(labels);
    scenario.resolved.copy_inputs(folder, copies);
    const std::string text = scenario.resolved.to_toml();
    fingerprint.add(text);
    database.run("INSERT INTO points VALUES (?, ?, ?, ?)",
                 {number, text, to_seconds(scenario.duration), text_hash(text)});
  };
  std::vector<std::string> notes;
  database.transact([&] {
    database.run(
        "CREATE TABLE points (point INTEGER PRIMARY KEY, scenario TEXT, duration REAL, hash)");
    database.run("CREATE TABLE labels (point, axis, label, PRIMARY KEY (point, axis))");
    add_labels(design.keys());
    notes = design.for_each_point(loader, add_point);
    FrozenFiles::record(folder, database, fingerprint);
    database.set_fact("points", number);
    SweepIdentity{fingerprint.text(), build}.store_in(database);
  });
  return notes;
}

SweepPlan::SweepPlan(std::filesystem::path folder)
    : folder_(std::move(folder)),
      database_(folder_ / kFile, SweepDatabase::Access::read),
      identity_(SweepIdentity::stored_in(database_)),
      size_(database_.whole_fact("points")),
      first_seed_(database_.whole_fact("first_seed")) {
  // The file never changes, so one transaction serves all reads.
  database_.run("BEGIN");
  keys_ = point(0).labels;
}

PlanPoint SweepPlan::point(std::size_t number) {
  PlanPoint point;
  database_.run("SELECT label FROM labels WHERE point = ? ORDER BY axis", {number},
                [&](const auto& row) { point.labels.push_back(row.text(0)); });
  database_.run("SELECT scenario, duration FROM points WHERE point = ?", {number},
                [&](const auto& row) {
                  point.scenario = row.text(0);
                  point.duration = to_time(row.real(1));
                });
  return point;
}

PlanPoint SweepPlan::point_to_run(std::size_t number) {
  PlanPoint frozen = point(number);
  database_.run("SELECT hash FROM points WHERE point = ?", {number}, [&](const auto& row) {
    if (row.text(0) != text_hash(frozen.scenario)) {
      refuse_edited(database_.file());
    }
  });
  return frozen;
}

std::vector<std::size_t> SweepPlan::baselines(std::string_view values) {
  return match_baselines(values, keys_, size_,
                         [&](std::size_t number) { return point(number).labels; });
}

std::string SweepPlan::difference_from(SweepPlan& other) {
  if (keys_ != other.keys_ || size_ != other.size_) {
    return "other keys or values are varied";
  }
  for (std::size_t number = 1; number <= size_; ++number) {
    if (const auto line =
            first_changed_line(point(number).scenario, other.point(number).scenario)) {
      return fmt::format("at point {}, {}", number, *line);
    }
  }
  return "an input file, or the spelling of a varied value, has changed";
}

std::string SweepPlan::run_name(std::size_t number, std::uint64_t seed) {
  return fmt::format("{}, seed {}", point_name(keys_, point(number).labels), seed);
}

std::filesystem::path SweepPlan::point_file(std::size_t number) const {
  return folder_ / fmt::format("{}{}.toml", kPointFileStart, number);
}

std::string SweepPlan::repeat_command(std::size_t number, std::uint64_t seed) const {
  return own_command({"run", point_file(number).string(), "--seed", std::to_string(seed)});
}

bool SweepPlan::has_point_file(std::size_t number) {
  const std::filesystem::path file = point_file(number);
  if (!is_regular_file(symlink_status(file))) {
    return false;
  }
  if (read_file(file) != point(number).scenario) {
    throw InputError(file.string() +
                     ": has been edited, but is only a copy of a frozen point; move it away");
  }
  return true;
}

void SweepPlan::require_unedited_point_files() {
  for (const auto& entry : std::filesystem::directory_iterator(folder_)) {
    const std::string name = entry.path().filename();
    if (name.starts_with(kPointFileStart)) {
      const std::size_t number = std::strtoull(&name[kPointFileStart.size()], nullptr, 10);
      if (1 <= number && number <= size_) {
        has_point_file(number);
      }
    }
  }
}

void SweepPlan::write_point_file(std::size_t number) {
  if (!has_point_file(number)) {
    OutputFile(point_file(number), any_file).commit(point(number).scenario);
  }
}

}  // namespace fuseloop
