#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"
#include "tests/support/runs.hpp"

namespace fuseloop::test {
namespace {

constexpr std::string_view kOpenRoute = R"(
duration = 120
sensors.odometry = { distance_noise = 0, heading_noise = 0, turn_noise = 0 }
task = { type = "route", waypoints = [[10, 0]] }
)";

TEST_CASE("hold stays put, and has no goal") {
  const Recording run = record("duration = 5");
  CHECK(run.result.outcome == Outcome::completed);
  CHECK(run.metric("distance") == 0);
  CHECK_FALSE(run.result.metric("goal_reached"));
  CHECK_FALSE(run.result.metric("min_clearance"));
}

TEST_CASE("a route reaches a waypoint that is ahead, behind, or inside the turning circle") {
  const std::string memory = GENERATE("false", "true");
  const std::string waypoint = GENERATE("[10, 3]", "[-8, 0]", "[0, 2]", "[0.5, -1.8]");
  INFO(waypoint << " with memory " << memory);
  const Recording run = record(kOpenRoute, {"task.waypoints=[" + waypoint + "]",
                                            "task.tolerance=0.3", "avoidance.memory=" + memory});
  CHECK(run.result.outcome == Outcome::goal_reached);
  CHECK(run.metric("time_to_goal") == run.result.sim_time);
}

TEST_CASE("a route that ends where it starts is driven first") {
  const Recording run = record(kOpenRoute, {"task.waypoints=[[12, 0], [12, 12], [0, 12], [0, 0]]"});
  CHECK(run.result.outcome == Outcome::goal_reached);
  CHECK(run.metric("distance") > 40);
}

TEST_CASE("a looped route goes on until the time is up") {
  const Recording run =
      record(kOpenRoute, {"task.waypoints=[[12, 0], [12, 12], [0, 12], [0, 0]]", "task.loop=true"});
  CHECK(run.result.outcome == Outcome::completed);
  CHECK(run.last("task.waypoints_passed") > 12);
}

TEST_CASE("the follower steers by its estimate, and the goal is judged on the truth") {
  const Recording run = record(kOpenRoute, {"localizer.start=[0, 3, 0]"});
  CHECK(run.result.outcome == Outcome::goal_missed);
  CHECK(run.metric("goal_reached") == 0);
  CHECK(run.last("estimate.y") == near(0, 0.4));
  CHECK(run.last("truth.y") == near(-3, 0.4));
  CHECK(record(kOpenRoute, {"duration=2"}).result.outcome == Outcome::timeout);
}

TEST_CASE("wander backs out of a dead end") {
  const std::string memory = GENERATE("false", "true");
  const Recording run = record(R"(
duration = 90
obstacles.bay = { type = "wall", points = [[-1, -1], [4, -1], [4, 1], [-1, 1]] }
robot = { length = 0.6, max_speed = 1, max_steering = 0.6 }
task.type = "wander")",
                               {"avoidance.memory=" + memory});
  CHECK(std::ranges::min(run.series.at("truth.speed")) < -0.1);
  CHECK(norm({run.last("truth.x"), run.last("truth.y")}) > 20);
}

TEST_CASE("the car drives a route in two public maps") {
  const auto maps = public_data("maps");
  if (!maps) {
    return;
  }
  const auto [file, robot, waypoints] = GENERATE(table<std::string, std::string, std::string>({
      {"nav2_depot/depot.yaml", "{start = [2, 8, 0], length = 0.9}",
       "[[12, 8], [27, 8.5], [28.5, 12]]"},
      {"turtlebot3_world/map.yaml", "{start = [-2, -0.55, 0], length = 0.25, max_speed = 0.4}",
       "[[1.7, -0.55], [1.7, 0.55], [-1.8, 0.55]]"},
  }));
  const std::string memory = GENERATE("false", "true");
  INFO(file << " with memory " << memory);
  const Recording run =
      record("duration = 120\ntask.type = 'route'\nobstacles.map.type = 'ros_map'",
             {"obstacles.map.file=" + (*maps / file).string(), "robot=" + robot,
              "task.waypoints=" + waypoints, "avoidance.memory=" + memory});
  CHECK(run.result.outcome == Outcome::goal_reached);
  CHECK(run.metric("collisions") == 0);
}

}  // namespace
}  // namespace fuseloop::test
