#include <regex>

#include "sim/config/input_error.hpp"
#include "sim/run/run.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"
#include "tests/support/runs.hpp"

namespace fuseloop::test {
namespace {

TEST_CASE("tables merge over extends, arrays replace, and overrides come last") {
  const ScratchFolder folder;
  folder.write("lib/posts.csv", "x,y,radius\n5,5,0.1\n");
  folder.write("lib/base.toml", R"(format = 1
robot = { max_speed = 2, max_braking = 3 }
obstacles.posts = { type = "discs", file = "posts.csv" }
expect = [{ outcome = "stuck" }, { outcome = "stuck" }]
events = [{ at = 1, do = "snapshot" }])");
  const auto file = folder.write("child.toml", R"(extends = "lib/base.toml"
robot = { max_speed = 2.5, max_steering = "30 deg" }
expect = [{ outcome = "completed" }])");

  const Scenario scenario =
      ScenarioLoader().load(file, std::vector<std::string>{"robot.max_speed=3", "events[0].at=7"});
  CHECK(scenario.robot.car.max_speed == 3);
  CHECK(scenario.robot.car.max_braking == 3);
  CHECK(scenario.robot.car.max_steering == near(kPi / 6));
  CHECK(scenario.world.obstacles.size() == 1);
  CHECK(scenario.expectations.size() == 1);
  CHECK(to_seconds(scenario.events.at(0).at) == 7);
}

TEST_CASE("a changed type drops the inherited keys that it lacks, but hides no typo") {
  const std::string route = "task = { type = 'route', waypoints = [[9, 0]], speed = 0.7 }";
  const std::string resolved = scenario_from(route, {"task.type=wander"}).resolved.to_toml();
  CHECK_THAT(resolved, has_text("speed = 0.7") && !has_text("waypoints"));
  CHECK_THROWS_WITH(scenario_from("task = { type = 'route', sped = 1 }", {"task.type=hold"}),
                    has_text("task.sped"));
  CHECK_THROWS_WITH(scenario_from(route, {"task.loop=true", "task.type=wander"}),
                    has_text("task.loop"));
}

TEST_CASE("a newer one of two exclusive keys replaces the inherited one") {
  const ScratchFolder folder;
  const Recording run =
      record("task = { type = 'route', waypoints = [[9, 0]] }",
             {"task.file=" + folder.write("route.csv", "X;Y\r\n12,5;6\r\n").string()});
  CHECK(norm(Vec2{run.last("truth.x"), run.last("truth.y")} - Vec2{12.5, 6}) < 1);
}

TEST_CASE("a slip that the eye would miss is named") {
  CHECK_THROWS_WITH(scenario_from("seed = 1\rduration = 2\r"), has_text("lone CR"));
  CHECK_THROWS_WITH(scenario_from("seed = 1\r\nduration =\u00A02\r\n"), has_text("no-break space"));
  CHECK_THROWS_WITH(scenario_from("task.type = \u201Chold\u201D"), has_text("curly quote"));
  const ScratchFolder folder;
  const std::string map = folder.write("map.yaml", "image: a.pgm\rnegate: 0\r");
  CHECK_THROWS_WITH(scenario_from("", {"briefing.map=" + map}), has_text("lone CR"));
}

TEST_CASE("what depends on the robot's size defaults from it") {
  const Scenario scenario = scenario_from("robot.length = 0.38");
  CHECK(scenario.robot.car.width == near(0.24));
  CHECK(scenario.robot.car.wheelbase == near(0.24));
  CHECK(scenario.robot.rangers.robot_from_sensor.position.x == near(0.12));
}

TEST_CASE("a scatter keeps clear of the start and the waypoints for every seed") {
  const Scenario scenario = scenario_from(R"(
duration = 0.1
world.size = [16, 16]
obstacles.field = { type = "scatter", count = 300, size = [2, 0.4], rotate = true, clearance = 0 }
task = { type = "route", waypoints = [[3, 3]] }
events = [{ at = 0.05, do = "teleport", to = [3, 3, 1] }])");
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    const RunResult result = run_scenario(scenario, seed);
    CHECK(result.metric("collisions") == 0);
    CHECK(result.metric("min_clearance") < 2);
  }
}

constexpr std::string_view kEveryKind = R"(
duration = 1
world.size = [40, 40]
obstacles.box = { type = "box", at = [30, 20], size = [1, 1] }
obstacles.disc = { type = "disc", radius = 1, path = [[0, 25, 20, 0], [9, 25, 30, 0]] }
obstacles.polygon = { type = "polygon", points = [[1, 1], [3, 1], [2, 4]] }
obstacles.field = { type = "scatter", count = 5, radius = 0.2, area = [5, 5, 15, 15] }
localizer.start = [20, 20, 0]
task = { type = "route", waypoints = [[35, 20]] }
events = [
  { at = 0.2, do = "teleport", to = [20, 25, 0] },
  { at = 0.4, do = "move", obstacle = "box", to = [31, 20, 0] },
  { at = 0.5, do = "fault", kind = "biased", sector = 2, bias = 0.1 },
]
expect = [{ signal = "truth.x", min = 0, max = 40, during = [0, 1] }]
)";

TEST_CASE("an odd value in any numeric place either runs or is refused with its place") {
  const std::string text = scenario_from(kEveryKind).resolved.to_toml();
  const std::regex number(R"([ \[]-?[0-9][0-9.e+-]*)");
  int places = 0;
  int ran = 0;
  for (auto match = std::sregex_iterator(text.begin(), text.end(), number);
       match != std::sregex_iterator(); ++match) {
    if (++places == 1) {
      continue;  // The format, which scenario_from sets.
    }
    for (const std::string_view odd :
         {"nan", "inf", "-inf", "0", "-1", "1e-300", "1e300", "'x'", "true", "[]"}) {
      std::string changed = text;
      changed.replace(static_cast<std::size_t>(match->position() + 1),
                      static_cast<std::size_t>(match->length() - 1), odd);
      INFO(odd << " after " << text.substr(static_cast<std::size_t>(match->position()) - 12, 12));
      try {
        const Recording run = record(changed);
        ++ran;
        CHECK((odd == "0" || odd == "-1" || odd == "1e-300"));
        CHECK(std::isfinite(run.metric("distance") + run.metric("position_rmse")));
      } catch (const InputError& error) {
        CHECK(std::string_view(error.what()).starts_with("test.toml:"));
      }
    }
  }
  CHECK(places > 80);
  CHECK(ran > 100);
}

}  // namespace
}  // namespace fuseloop::test
