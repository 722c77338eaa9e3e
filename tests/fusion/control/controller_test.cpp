#include "fusion/control/motion_history.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/runs.hpp"

namespace fuseloop::test {
namespace {

using namespace std::chrono_literals;

TEST_CASE("the history places a past instant, and plays out the commands in flight") {
  RobotSpec robot;
  robot.car.command_latency = 300ms;
  robot.rangers.latency = 2s;
  MotionHistory history(robot);
  history.add(0s, {1, 0});
  history.add({1300ms, {{{0.5, 0}, 0}, {1, 0}}});
  history.add(1300ms, {0, 0});

  CHECK(history.at(300ms).pose.position.x == 0);
  CHECK(history.at(800ms).pose.position.x == near(0.125));
  CHECK(history.at(1600ms).pose.position.x == near(0.8));
  CHECK(history.at(3s).pose.position.x == near(0.8 + 0.25));
  CHECK(history.at(3s).wheels.speed == 0);
}

TEST_CASE("without odometry, the estimate follows the commands") {
  const Recording run = record(R"(
duration = 20
sensors.odometry.dropout = 1
avoidance.type = "none"
task = { type = "drive", steering = 0.3 })");
  CHECK(run.metric("distance") > 25);
  CHECK(run.metric("final_position_error") < 0.02);
}

TEST_CASE("worlds that look the same to the sensors give the same commands") {
  constexpr std::string_view kWorld = R"(
duration = 15
obstacles.screen = { type = "polygon", points = [[9, -2], [12, -2], [12, 1], [9, 1]] }
task = { type = "route", waypoints = [[20, 0]] }
)";
  const Recording plain = record(kWorld);
  const Recording with_hidden_core =
      record(kWorld, {R"(obstacles.core={type="disc", at=[10.5, -0.5], radius=1})"});
  CHECK(plain.series.at("command.steering") == with_hidden_core.series.at("command.steering"));

  // A teleport in the open shows in no reading, so it may not show in any command.
  const std::vector<std::string> open{
      "obstacles.screen.hidden=true", "duration=10", "task.waypoints=[[20, 9]]",
      "sensors.odometry={distance_noise=0, heading_noise=0, turn_noise=0}"};
  std::vector<std::string> kidnapped = open;
  kidnapped.emplace_back(R"(events=[{at=1, do="teleport", to=[50, 50, 2]}])");
  CHECK(record(kWorld, kidnapped).last("estimate.y") ==
        near(record(kWorld, open).last("estimate.y"), 1e-3));
}

}  // namespace
}  // namespace fuseloop::test
