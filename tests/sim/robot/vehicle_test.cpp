#include "tests/support/catch.hpp"
#include "tests/support/runs.hpp"

namespace fuseloop::test {
namespace {

/// The default car: its body runs from x = -0.35 to 1.55, and 0.6 to either side.
constexpr std::string_view kBlindDrive = R"(
duration = 10
avoidance.type = "none"
task.type = "drive"
)";

TEST_CASE("the car follows the bicycle model on a circle, for all four signs and at any place") {
  const double speed = GENERATE(1.5, -1.5, 0.02);
  const double steering = GENERATE(0.5, -0.5, 0.05);
  const std::string start = GENERATE("[0, 0, 0]", "[500000, 5400000, 2]");
  const Recording run =
      record(kBlindDrive, {fmt::format("task.speed={}", speed), "robot.start=" + start,
                           fmt::format("task.steering={}", steering)});
  const auto pose_at = [&](double time) {
    return Pose{{run.at("truth.x", time), run.at("truth.y", time)}, run.at("truth.heading", time)};
  };
  const double length = 6 * speed;
  const Pose expected = along_arc(length, length * std::tan(steering) / 1.2);
  const Pose driven = between(pose_at(4), pose_at(10));
  CHECK(norm(driven.position - expected.position) < 1e-3 * std::abs(length));
  CHECK(driven.heading == Approx(expected.heading).epsilon(1e-3));
  CHECK(run.last("truth.distance") - run.at("truth.distance", 4) ==
        Approx(std::abs(length)).epsilon(1e-3));
}

TEST_CASE("steering at a standstill moves nothing") {
  const Recording run = record(kBlindDrive, {"task.speed=0", "task.steering=0.5"});
  CHECK(run.last("truth.steering") == 0.5);
  CHECK(run.metric("distance") == 0);
  CHECK(run.last("truth.heading") == 0);
}

TEST_CASE("the actuators keep to their limits and their latency") {
  const Recording run =
      record(kBlindDrive, {"task.speed=9", "task.steering=1", "robot.command_latency=0.3"});
  CHECK(run.at("truth.speed", 0.3) == 0);
  CHECK(run.at("truth.speed", 1.3) == near(1));
  CHECK(run.at("truth.steering", 0.5) == near(0.3));
  CHECK(run.last("truth.speed") == 1.5);
  CHECK(run.last("truth.steering") == 0.5);

  const CarSpec car;
  CHECK(car.respond({1, 0}, {0.2, 0}, 0.1).speed == near(0.8));
  CHECK(car.respond({1, 0}, {-1, 0}, 0.7).speed == near(-0.2));
  CHECK(car.respond({-1, 0}, {-0.9, 0}, 0.7).speed == -0.9);
}

TEST_CASE("passing close by is no collision, and does not deflect the car") {
  const double gap = GENERATE(0.002, 0.01, 0.02, 0.05);
  const double y = 0.6 + gap;
  const std::string obstacle =
      GENERATE_COPY(fmt::format("{{type='wall', points=[[3, {0}], [9, {0}]]}}", y),
                    fmt::format("{{type='box', at=[5, {}], size=[1, 1]}}", y + 0.5),
                    fmt::format("{{type='disc', at=[5, {}], radius=0.5}}", y + 0.5));
  const Recording run = record(kBlindDrive, {"obstacles.near=" + obstacle});
  CHECK(run.metric("collisions") == 0);
  CHECK(run.metric("min_clearance") == near(gap, 1e-6));
  CHECK(run.last("truth.y") == 0);
}

TEST_CASE("a thin wall stops the car at any speed, with one collision") {
  const std::string speed = GENERATE("0.5", "5", "50");
  const std::string obstacle = GENERATE("{type='wall', points=[[4, -1e5], [4, 1e5]]}",
                                        "{type='box', at=[4.001, 0], size=[0.002, 4]}",
                                        "{type='disc', at=[4.001, 0], radius=0.001}");
  const Recording run =
      record(kBlindDrive, {"obstacles.end=" + obstacle, "robot.max_speed=" + speed,
                           "robot.max_acceleration=" + speed + "e1"});
  INFO(speed << " m/s into " << obstacle);
  CHECK(run.metric("collisions") == 1);
  CHECK(run.metric("collisions_moving") == 1);
  CHECK(run.metric("min_clearance") == 0);
  CHECK(run.last("truth.x") == near(4 - 1.55, 0.02));
  CHECK(run.last("truth.speed") == near(0, 1e-3));
}

TEST_CASE("an arena holds the car in, from any direction") {
  const int degrees = GENERATE(range(0, 360, 25));
  const Recording run = record(kBlindDrive, {"world.size=[12, 12]", "duration=40",
                                             fmt::format("robot.start=[6, 6, '{} deg']", degrees)});
  CHECK(run.metric("collisions") >= 1);
  CHECK(run.metric("collisions") <= 2);
  CHECK(Box{{0, 0}, {12, 12}}.contains({run.last("truth.x"), run.last("truth.y")}));
}

TEST_CASE("touching one wall while near another counts once") {
  const Recording run = record(kBlindDrive, {"world.size=[10, 10]", "robot.start=[3, 0.61, 0]"});
  CHECK(run.metric("collisions") == 1);
}

TEST_CASE("a concave polygon is not its hull") {
  const Recording run = record(kBlindDrive, {R"(obstacles.bay={type="polygon", points=[
      [3, 1], [3, 2], [9, 2], [9, -2], [3, -2], [3, -1], [8, -1], [8, 1]]})"});
  CHECK(run.metric("collisions") == 1);
  CHECK(run.last("truth.x") == near(8 - 1.55, 0.02));
}

TEST_CASE("a run can end at its first collision") {
  const Recording run = record(kBlindDrive, {"world.size=[10, 10]", "stop_on_collision=true"});
  CHECK(run.result.outcome == Outcome::collision);
  CHECK(run.result.sim_time == near(0.75 + 3.45 / 1.5, 0.011));
}

TEST_CASE("a body follows its path, is seen there, and may push a parked car") {
  const Recording run = record(R"(
duration = 12
sensors.rangers = { noise = 0, mount = [0, 0, 0] }
obstacles.cart = { type = "box", size = [1, 1], path = [[1, 8, 0], [9, 0, 0]], pushes = true })");
  CHECK(run.at("rangers.range_5", 0.5) == near(7.5));
  CHECK(run.at("rangers.range_5", 4) == near(4.5));
  CHECK(run.metric("collisions") == 1);
  CHECK(run.metric("collisions_moving") == 0);
  CHECK(to_seconds(run.marks.at(0).time) == near(1 + 7.5 - 1.55, 0.011));
  CHECK(run.last("truth.x") == near(-0.5 - 1.55 - CarSpec().braking_distance(1), 0.02));
}

TEST_CASE("a moving body stops a car that drives into it, and does not shove it") {
  const Recording run = record(
      kBlindDrive,
      {"obstacles.gate={type='box', size=[0.2, 6], path=[[0, 5, 0], [6, 5, 0.5], [7, 5, 9]]}"});
  CHECK(run.metric("collisions_moving") == 1);
  CHECK(run.at("truth.x", 6) == near(4.9 - 1.55, 0.02));
  CHECK(run.at("truth.speed", 6) == 0);
  CHECK(run.last("truth.y") == 0);
  CHECK(run.last("truth.x") > 6);
}

TEST_CASE("paths loop, and events hide, show and move obstacles") {
  const Recording run = record(R"(
duration = 30
sensors.rangers = { noise = 0, mount = [0, 0, 0] }
obstacles.a = { type = "disc", radius = 1, path = [[0, 5, 0], [2, 9, 0], [4, 5, 0]], loop = true }
events = [
  { at = 10, do = "hide", obstacle = "a" },
  { at = 11, do = "show", obstacle = "a" },
  { at = 12, do = "move", obstacle = "a", to = [7, 0], over = 4 },
  { at = 20, do = "move", obstacle = "a", to = [4, 0] },
])");
  CHECK(run.at("rangers.range_5", 9) == near(6));
  CHECK(run.at("rangers.range_5", 10) == 10);
  CHECK(run.at("rangers.range_5", 11) == near(6));
  CHECK(run.at("rangers.range_5", 14) == near(5));
  CHECK(run.at("rangers.range_5", 20) == near(3));
}

TEST_CASE("an obstacle that appears around the car is a collision") {
  const Recording run = record(R"(
duration = 3
obstacles.lid = { type = "box", at = [0, 0], size = [9, 9], hidden = true }
events = [{ at = 1, do = "show", obstacle = "lid" }])");
  CHECK(run.metric("collisions") == 1);
  CHECK(run.last("rangers.range_1") == 0);
}

TEST_CASE("a teleport moves the truth and not the odometry") {
  const Recording run =
      record(kBlindDrive, {"events=[{at=5.005, do='teleport', to=[0, 20, '90 deg']}]"});
  CHECK(run.last("truth.x") == near(0, 1e-4));
  CHECK(run.last("truth.y") == near(20 + 4.995 * 1.5, 1e-3));
  CHECK(run.last("estimate.x") == near(run.metric("distance"), 0.15));
  CHECK_FALSE(run.result.metric("time_to_localize"));
}

}  // namespace
}  // namespace fuseloop::test
