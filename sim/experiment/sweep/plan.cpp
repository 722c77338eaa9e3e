#include "sim/experiment/sweep/plan.hpp"

#include <set>
#include <sstream>

#include <fmt/format.h>

#include "sim/config/output.hpp"
#include "sim/experiment/identity.hpp"
#include "sim/experiment/shell.hpp"

namespace fuseloop {
namespace {

void add_input_files(Fingerprint& fingerprint, const std::filesystem::path& folder) {
  std::error_code there_are_none;
  const std::set<std::filesystem::path> paths(
      std::filesystem::recursive_directory_iterator(folder, there_are_none), {});
  for (const std::filesystem::path& path : paths) {
    if (is_regular_file(path)) {
      fingerprint.add_file(path);
    }
  }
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
    database.run("INSERT INTO points VALUES (?, ?, ?)",
                 {number, text, to_seconds(scenario.duration)});
  };
  std::vector<std::string> notes;
  database.transact([&] {
    database.run("CREATE TABLE points (point INTEGER PRIMARY KEY, scenario TEXT, duration REAL)");
    database.run("CREATE TABLE labels (point, axis, label, PRIMARY KEY (point, axis))");
    add_labels(design.keys());
    notes = design.for_each_point(loader, add_point);
    add_input_files(fingerprint, folder / "inputs");
    database.set_fact("points", number);
    SweepIdentity{fingerprint.text(), build_fingerprint()}.store_in(database);
  });
  return notes;
}

SweepPlan::SweepPlan(std::filesystem::path folder)
    : folder_(std::move(folder)),
      database_(folder_ / kFile, SweepDatabase::Access::read),
      identity_(SweepIdentity::stored_in(database_)),
      size_(database_.whole_fact("points")),
      first_seed_(database_.whole_fact("first_seed")) {
  // The file never changes, so one shared lock serves all reads.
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

std::string SweepPlan::repeat_command(std::size_t number, std::uint64_t seed) {
  const std::filesystem::path file = folder_ / fmt::format("point-{}.toml", number);
  OutputFile(file, any_file).commit(point(number).scenario);
  return own_command({"run", file.string(), "--seed", std::to_string(seed)});
}

}  // namespace fuseloop
