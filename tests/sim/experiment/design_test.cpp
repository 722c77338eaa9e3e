#include <set>

#include "sim/experiment/sweep/shard.hpp"
#include "sim/experiment/sweep/sweep_file.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/sweeps.hpp"

namespace fuseloop::test {
namespace {

Words axis_labels(std::string_view text) {
  Words labels;
  std::ranges::transform(parse_axis(text).values, std::back_inserter(labels), label_of);
  return labels;
}

/// The labels of each point of a sweep file over the starter scenario.
std::vector<Words> points_of(const std::string& body) {
  const ScratchFolder folder;
  const auto file = folder.write("sweep.toml", "format = 1\nscenario = 'starter'\n" + body);
  ScenarioLoader loader;
  std::vector<Words> points;
  read_sweep(file, loader).design.for_each_point(loader, [&](const Words& labels, const Scenario&) {
    points.push_back(labels);
  });
  return points;
}

TEST_CASE("the option --vary takes lists of any value, and ranges as they would be typed") {
  CHECK(axis_labels("k=a, b,true") == Words{"a", "b", "true"});
  CHECK(axis_labels("k=[1,2],[3, '4 deg']") == Words{"[1, 2]", R"([3, "4 deg"])"});
  CHECK(axis_labels(R"(k="a,\",b",{x=1,y=2})") == Words{R"(a,",b)", "{x = 1, y = 2}"});
  CHECK(axis_labels("k=-0.2:0.3:0.1") == Words{"-0.2", "-0.1", "0", "0.1", "0.2", "0.3"});
  CHECK(axis_labels("k=10:3:-3") == Words{"10", "7", "4"});
  CHECK(axis_labels("k=10 deg:30 deg:10 deg").size() == 3);
  for (const char* bad : {"k", "k=", "k=1,,2", "k=1:2", "k=1:2:0", "k=2:1:1", "k=0:nan:1",
                          "k=0:1:1e-9", "k=a:b:c", "k=[1,2"}) {
    CHECK_THROWS_WITH(parse_axis(bad), has_text(std::string("--vary ") + bad + ": "));
  }
}

TEST_CASE("a sweep file crosses its keys, and zipped ones move in step") {
  CHECK(points_of(R"(
    [[vary]]
    key = "robot.length"
    range = [1, 1.5, 0.5]
    [[vary]]
    key = "robot.start"
    values = [[3, 8], [4, 8]]
    zip = true
    [[vary]]
    key = "avoidance.type"
    values = ["none", "inverse"])") == std::vector<Words>{{"1", "[3, 8]", "none"},
                                                          {"1", "[3, 8]", "inverse"},
                                                          {"1.5", "[4, 8]", "none"},
                                                          {"1.5", "[4, 8]", "inverse"}});
}

TEST_CASE("a Latin hypercube has one sample in each slice of each key") {
  const std::string body = R"(samples = 10
    vary = [{key = "duration", between = [10, 20]},
            {key = "sensors.rangers.rate", between = [1, 10], whole = true}])";
  const std::vector<Words> points = points_of(body);
  std::set<int> durations;
  std::set<std::string> counts;
  std::set<int> offsets;
  for (const Words& point : points) {
    durations.insert(std::stoi(point[0]));
    counts.insert(point[1]);
    offsets.insert(std::stoi(point[0]) - std::stoi(point[1]));
  }
  CHECK(points.size() == 10);
  CHECK(durations == std::set{10, 11, 12, 13, 14, 15, 16, 17, 18, 19});
  CHECK(counts == std::set<std::string>{"1", "2", "3", "4", "5", "6", "7", "8", "9", "10"});
  CHECK(offsets.size() > 3);
  CHECK(points_of(body) == points);
  CHECK(points_of("sample_seed = 2\n" + body) != points);
}

TEST_CASE("a bad sweep file is refused with the line at fault") {
  const auto [body, message] = GENERATE(table<std::string, std::string>({
      {"seed = 3", ":3: seed: unknown key; the nearest is seeds"},
      {"seeds = 0", ":3: seeds = 0: must be"},
      {"vary = 3", ":3: vary = 3: must be a list of tables"},
      {"samples = 5", ":3: samples = 5: needs a [[vary]] with `between`"},
      {"[[vary]]\nkey = 'duration'", ":3: vary[0].values: is missing"},
      {"[[vary]]\nkey = 'duration'\nvalues = 3", ":5: vary[0].values = \"3\": must be a list"},
      {"[[vary]]\nkey = 'duration'\nvalues = [1,\n-1]", ":6: duration = -1: must be"},
      {"[[vary]]\nkey = 'duraton'\nvalues = [1]", ":5: duraton: unknown key"},
      {"[[vary]]\nkey = 'seed'\nvalues = [1]", ":3: seed: every point gets the same seeds"},
      {"[[vary]]\nkey = 'duration'\nrange = [2, 1, 1]", ":5: range: steps of 1 never lead"},
      {"[[vary]]\nkey = 'duration'\nbetween = [1, 2]", ":5: vary[0].between = [1, 2]: needs a"},
      {"[[vary]]\nkey = 'duration'\nvalues = [1]\nzip = true", ":6: vary[0].zip"},
      {"vary = [{key = 'a', values = [1]}, {key = 'b', values = [1, 2], zip = true}]",
       ":3: b: has 2 values, but is zipped to a key with 1"},
      {"vary = [{key = 'a', range = [0, 1000, 1]}, {key = 'b', range = [0, 1000, 1]}]",
       ":3: b: a sweep may have at most 1000000 points"},
  }));
  CHECK_THROWS_WITH(points_of(body), has_text("sweep.toml" + message));
}

TEST_CASE("shards are equal in size, and each has its share of every point") {
  constexpr std::size_t kPoints = 6;
  std::map<std::pair<std::size_t, std::size_t>, int> runs;
  for (std::size_t point = 1; point <= kPoints; ++point) {
    for (std::size_t seed = 0; seed < 12; ++seed) {
      ++runs[{Shard::of_run(point, seed, kPoints, 3).number, point}];
    }
  }
  CHECK(runs.size() == 3 * kPoints);
  CHECK(std::ranges::all_of(runs, [](const auto& entry) { return entry.second == 4; }));
}

}  // namespace
}  // namespace fuseloop::test
