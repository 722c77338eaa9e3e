#include "sim/experiment/regression/discovery.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"
#include "tests/support/runs.hpp"

namespace fuseloop::test {
namespace {

constexpr std::string_view kExact = R"(
duration = 200
sensors.odometry = { distance_noise = 0, heading_noise = 0, turn_noise = 0 }
task = { type = "route", waypoints = [[10, 0]] }
)";

Recording record_case(const std::string& name, const std::vector<std::string>& overrides = {}) {
  return record(
      ScenarioLoader().load(source_path("tests/cases/verdicts/" + name + ".toml"), overrides));
}

std::vector<std::string> events_of(const Recording& run, EventKind kind) {
  std::vector<std::string> details;
  for (const Mark& mark : run.marks) {
    if (mark.kind == kind) {
      details.push_back(mark.detail);
    }
  }
  return details;
}

/// Between frames, the way is taken to be straight.
double nearest_approach(const Recording& run, Vec2 place) {
  const std::vector<double>& x = run.series.at("truth.x");
  const std::vector<double>& y = run.series.at("truth.y");
  double nearest = kInfinity;
  for (std::size_t i = 1; i < x.size(); ++i) {
    nearest = std::min(nearest,
                       norm(nearest_on_segment({x[i - 1], y[i - 1]}, {x[i], y[i]}, place) - place));
  }
  return nearest;
}

TEST_CASE("each case of a hard verdict meets its expectations") {
  const std::array folder{source_path("tests/cases/verdicts").string()};
  const Suite suite = discover_scenarios(folder, Bundle());
  for (const std::filesystem::path& file : suite.files) {
    const RunResult result = record_case(file.stem()).result;
    REQUIRE_FALSE(result.verdicts.empty());
    for (const Verdict& verdict : result.verdicts) {
      INFO(file << ": " << verdict.claim << ", but it is " << verdict.observed);
      CHECK(verdict.passed);
    }
  }
}

TEST_CASE("a goal counts at rest, unless the finish is a flying one") {
  const std::string latency = GENERATE("robot.command_latency=0", "robot.command_latency=0.35");
  const Recording stopped = record_case("past_the_goal", {latency});
  CHECK(stopped.result.outcome == Outcome::goal_reached);
  CHECK(stopped.last("truth.speed") == near(0, 1e-3));
  CHECK(stopped.metric("goal_distance") == near(std::abs(stopped.last("truth.x") - 60), 1e-6));

  const Recording flying = record_case("past_the_goal", {latency, "task.stop=false"});
  CHECK(flying.result.outcome == Outcome::goal_reached);
  CHECK(flying.last("truth.speed") > 1);
}

TEST_CASE("a car that drives through its goal has not reached it") {
  const std::vector<std::string> through{"duration=20", "agent.commands=[[0, 1.5, 0]]"};
  const Recording run = record(kExact, through);
  CHECK(run.result.outcome == Outcome::timeout);
  CHECK_THAT(run.result.reason, has_text("18.8"));

  // A step of 0.1 s then jumps over the whole tolerance.
  std::vector<std::string> flying = through;
  flying.insert(flying.end(), {"task.stop=false", "task.tolerance=0.01", "physics_step=0.1"});
  CHECK(record(kExact, flying).result.outcome == Outcome::goal_reached);
}

TEST_CASE("a route visits each waypoint, and a guide cuts the corners") {
  const std::string memory = GENERATE("avoidance.memory=false", "avoidance.memory=true");
  const std::string speed = GENERATE("robot.max_speed=1.5", "robot.max_speed=5");
  std::vector<std::string> keys{"task.waypoints=[[12, 0], [12, 12], [13, 13], [0, 12], [20, 12]]",
                                "task.tolerance=0.3", memory, speed};
  INFO(memory << ", " << speed);
  const Recording route = record(kExact, keys);
  CHECK(route.result.outcome == Outcome::goal_reached);
  CHECK(route.metric("waypoints_missed") == 0);
  for (const Vec2 waypoint : {Vec2{12, 0}, {12, 12}, {13, 13}, {0, 12}}) {
    CHECK(nearest_approach(route, waypoint) < 0.3);
  }

  keys.emplace_back("task.guide=true");
  const Recording guide = record(kExact, keys);
  CHECK(guide.result.outcome == Outcome::goal_reached);
  CHECK(guide.metric("waypoints_missed") == 0);
  CHECK(nearest_approach(guide, {12, 0}) > 2 * nearest_approach(route, {12, 0}));
  CHECK(guide.metric("distance") < route.metric("distance"));
}

TEST_CASE("waypoints that lie close together are followed smoothly") {
  std::string line;
  for (int i = 1; i <= 200; ++i) {
    line += fmt::format("[{}, {}],", 0.2 * i, 2 - 2 * std::cos(0.04 * i));
  }
  const Recording run = record(kExact, {"task.waypoints=[" + line + "]", "task.tolerance=0.3"});
  CHECK(run.result.outcome == Outcome::goal_reached);
  CHECK(run.metric("time_to_goal") < 32);
  CHECK(std::ranges::max(run.series.at("truth.steering")) < 0.2);
}

TEST_CASE("a waypoint that was truly missed is an event, whatever the robot thinks") {
  CHECK_THAT(events_of(record_case("fenced_waypoint"), EventKind::waypoint_missed).at(0),
             has_text("number 1 at [20, 18]"));

  // It thinks that it is 2 m to the left of where it is, until it is put right.
  const Recording run =
      record(kExact, {"task.waypoints=[[10, 2], [20, 2], [30, 2]]", "localizer.start=[0, 2]",
                      "events=[{at=10, do='teleport', to=[13.875, 2]}]"});
  CHECK(events_of(run, EventKind::waypoint_missed) ==
        std::vector<std::string>{"number 1 at [10, 2], by 2.00 m"});
  CHECK(run.metric("goal_distance") < 0.3);
  CHECK(run.result.outcome == Outcome::goal_missed);
  CHECK_THAT(run.result.reason, has_text("missed 1 waypoint "));
}

TEST_CASE("a teleport visits nothing on its way") {
  const Recording run =
      record(kExact, {"task.waypoints=[[10, 0], [20, 0]]", "duration=5",
                      "agent.commands=[[0, 0, 0]]", "events=[{at=1, do='teleport', to=[20, 0]}]"});
  CHECK(run.metric("goal_distance") == 0);
  CHECK(run.metric("goal_reached") == 0);
}

TEST_CASE("stuck comes promptly, and with its reason") {
  constexpr std::string_view kPen =
      "obstacles.pen={type='wall', points=[[-6,5],[6,5],[6,-5],[-6,-5],[-6,5]]}";
  const auto [keys, reason, exploring] =
      GENERATE_COPY(table<std::vector<std::string>, std::string, double>({
          {{"obstacles.wall={type='wall', points=[[-5, 0.62], [5, 0.62]]}"}, "no move", 0},
          {{"events=[{at=0, do='fault', kind='dead'}]", "task.loop=true"}, "no move", 0},
          {{"obstacles.cell={type='wall', "
            "points=[[-0.4,0.7],[1.6,0.7],[1.6,-0.7],[-0.4,-0.7],[-0.4,0.7]]}",
            "avoidance.memory=false"},
           "cannot get away",
           15},
          {{std::string(kPen), "robot.length=0.6"}, "every way to the goal is closed", 50},
          {{std::string(kPen), "robot.length=0.6", "task.loop=true"}, "none of the waypoints", 50},
      }));
  std::vector<std::string> overrides = keys;
  overrides.emplace_back(
      "task.waypoints=[[10,0],[12,0],[14,0],[16,0],[18,0],[20,0],[22,0],[24,0]]");
  const Recording run = record(kExact, overrides);
  INFO(keys.front());
  CHECK(run.result.outcome == Outcome::stuck);
  CHECK(run.result.sim_time < 25 + exploring);
  CHECK_THAT(run.result.reason, has_text(reason));
  CHECK_THAT(events_of(run, EventKind::stuck).at(0), has_text(reason));
}

TEST_CASE("with more patience, it waits for its rangers to come back") {
  const std::string outage = "events=[{at=0, do='fault', kind='dead'}, {at=25, do='repair'}]";
  CHECK(record(kExact, {outage}).result.outcome == Outcome::stuck);
  CHECK(record(kExact, {outage, "task.patience=30"}).result.outcome == Outcome::goal_reached);
}

TEST_CASE("a teleport is refused or allowed by where the obstacles will be") {
  const auto outcome_with = [](const std::string& event) {
    return record("duration = 3\nobstacles.crate = { type = 'box', size = [6, 6], at = [10, 0] }",
                  {"events=[{at=2, do='teleport', to=[10, 0]}, {obstacle='crate', " + event + "}]"})
        .metric("collisions");
  };
  CHECK(outcome_with("at=1, do='hide'") == 0);
  CHECK(outcome_with("at=0, do='move', to=[30, 0], over=4") == 0);
  CHECK_THROWS_WITH(outcome_with("at=2, do='hide'"), has_text("overlap crate"));
  CHECK_THROWS_WITH(outcome_with("at=0, do='move', to=[30, 0], over=40"),
                    has_text("overlap crate"));
}

TEST_CASE("what has appeared on the car lets it back away, and is solid afterwards") {
  const Recording run =
      record_case("shown_on_top", {"duration=12", "avoidance.type=none",
                                   "agent.commands=[[0, 0, 0], [2, 1, 0], [3, -1, 0], [5, 1, 0]]"});
  CHECK(run.at("truth.x", 3) == 0);
  CHECK(run.metric("collisions") == 2);
  CHECK(run.last("truth.x") == near(1 - 1.55, 0.02));
}

}  // namespace
}  // namespace fuseloop::test
