#include "tests/fuzz/targets.hpp"

#include <sstream>

#include "sim/config/csv.hpp"
#include "sim/config/input_error.hpp"
#include "sim/engine/judged_run.hpp"
#include "sim/experiment/sweep/sweep_file.hpp"
#include "sim/log/localize.hpp"
#include "sim/log/log.hpp"
#include "tests/support/files.hpp"

namespace fuseloop::test {
namespace {

constexpr std::string_view kFuzzedMap =
    "image: map.pgm\nresolution: 1\norigin: [5, 5, 0]\nnegate: 0\noccupied_thresh: 0.65\n"
    "free_thresh: 0.2\n";

/// Holds the files that an input may name.
struct FuzzFolder : ScratchFolder {
  FuzzFolder() {
    write("posts.csv", "x,y,radius\n6,4,0.2\n9,4,0.3\n");
    write("map.pgm", "P2 2 2 255 0 255 128 0\n");
    write("map.yaml", kFuzzedMap);
    write("base.toml", R"(format = 1
world.size = [20, 20]
obstacles.box = { type = "box", at = [3, 3], size = [1, 1] }
events = [{ at = 0.1, do = "hide", obstacle = "box" }])");
  }
};

void require_that(bool holds, const char* claim) {
  if (!holds) {
    throw std::logic_error(claim);
  }
}

/// A scenario that was accepted can be stored, read again and started.
void exercise(const Scenario& scenario, const FuzzFolder& folder) {
  const std::string stored = scenario.resolved.to_toml();
  try {
    const Scenario again = ScenarioLoader().load(folder.write("stored.toml", stored));
    require_that(again.resolved.to_toml() == stored, "the stored scenario differs");
  } catch (const InputError& error) {
    throw std::logic_error(std::string("the stored scenario is refused: ") + error.what());
  }
  JudgedRun(scenario, scenario.seed).simulation.run_until(std::chrono::milliseconds(200));
}

std::vector<std::string> split_input(std::string_view input, char separator) {
  std::vector<std::string> parts;
  std::istringstream stream{std::string(input)};
  for (std::string part; std::getline(stream, part, separator);) {
    parts.push_back(part);
  }
  return parts;
}

void fuzz_scenario(std::string_view input) {
  const FuzzFolder folder;
  exercise(ScenarioLoader().load(folder.write("input.toml", input)), folder);
}

/// One a line.
void fuzz_overrides(std::string_view input) {
  const FuzzFolder folder;
  exercise(ScenarioLoader().load(folder / "base.toml", split_input(input, '\n')), folder);
}

void fuzz_map(std::string_view file, std::string_view input) {
  const FuzzFolder folder;
  folder.write(file, input);
  const OccupancyMap map = read_ros_map(folder / "map.yaml");
  require_that(read_ros_map(copy_ros_map(folder / "map.yaml", folder / "copy")).cells == map.cells,
               "the copy differs");
  Shapes outline;
  outline.add_map(map, true);
  require_that(outline.pieces.size() == outline_size(map, true), "the outline has another size");
}

/// After a leading !, the columns are named from outside the file.
void fuzz_csv(std::string_view input) {
  const ScratchFolder folder;
  constexpr std::array<std::string_view, 2> kNames{"x", "y"};
  CsvOptions options;
  options.optional = "heading";
  if (input.starts_with('!')) {
    input.remove_prefix(1);
    options.headings = {"label", "x", "y"};
  }
  const CsvTable table = read_csv(folder.write("input.csv", input), kNames, options);
  require_that(table.values.size() == 3 * table.rows(), "a row is not whole");
  require_that(std::ranges::all_of(table.values, [](double value) { return std::isfinite(value); }),
               "a value is not finite");
}

/// The files of a log, with a ~ between them.
void fuzz_log(std::string_view input) {
  const ScratchFolder folder;
  std::vector<std::string> parts = split_input(input, '~');
  for (const char* name : {"odometry", "sightings", "landmarks", "truth", "prediction"}) {
    if (!parts.empty()) {
      folder.write(std::string(name) + ".csv", parts.front());
      parts.erase(parts.begin());
    }
  }
  const Log log = read_log(folder.path(), {});
  // A few rows can span days, which are rightly slow.
  const auto is_early = [](Time time) { return abs(time) < std::chrono::minutes(1); };
  if (is_early(log.odometry_times.back()) &&
      std::ranges::all_of(log.predictions, is_early, &TimedPose::time)) {
    ScenarioLoader loader;
    localize_log({folder.path(), folder / "out", std::nullopt, {}}, loader);
  }
}

void exercise(const SweepFile& sweep) {
  constexpr std::size_t kMostChecked = 20;
  if (sweep.design.size() <= kMostChecked) {
    if (sweep.baseline) {
      sweep.design.baselines(*sweep.baseline);
    }
    ScenarioLoader loader;
    sweep.design.for_each_point(loader, [](const auto&, const auto&) {});
  }
}

/// A file and then, each after a ~, values of --vary.
void fuzz_sweep(std::string_view input) {
  const FuzzFolder folder;
  const std::vector<std::string> parts = split_input(input, '~');
  ScenarioLoader loader;
  SweepFile sweep =
      read_sweep(folder.write("input.toml", parts.empty() ? "" : parts.front()), loader);
  for (std::size_t index = 1; index < parts.size(); ++index) {
    sweep.design.add(parse_axis(parts[index]));
  }
  exercise(sweep);
}

}  // namespace

const std::map<std::string, std::function<void(std::string_view)>>& fuzz_targets() {
  static const std::map<std::string, std::function<void(std::string_view)>> targets{
      {"csv", fuzz_csv},
      {"log", fuzz_log},
      {"map_image", std::bind_front(fuzz_map, "map.pgm")},
      {"map_yaml", std::bind_front(fuzz_map, "map.yaml")},
      {"overrides", fuzz_overrides},
      {"scenario", fuzz_scenario},
      {"sweep", fuzz_sweep}};
  return targets;
}

}  // namespace fuseloop::test
