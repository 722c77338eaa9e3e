// Fast bodies and long steps, against a twin that looks at the exact geometry every few
// millimetres.
#include "tests/support/random_shapes.hpp"
#include "tests/support/runs.hpp"

namespace fuseloop::test {
namespace {

constexpr double kDuration = 1;

/// It is out of reach at first, and then dashes to and fro about `middle`.
std::string any_dasher(Vec2 middle, bool pushes = false) {
  const double size = any_real(0.01, 3);
  const std::array forms{fmt::format("type='disc', radius={}", size / 2),
                         fmt::format("type='box', size=[{}, {}]", size, any_real(0.01, 3)),
                         fmt::format("type='wall', points=[[0, 0], [{}, 0]]", size)};
  std::string path = fmt::format("[0.1, {}, 7]", middle.x);
  for (const double time : {0.35, 0.5, 0.65, 0.8, 0.95}) {
    const Vec2 place = middle + any_point(3);
    path += fmt::format(", [{}, {}, {}, {}]", time + any_real(-0.02, 0.02), place.x, place.y,
                        any_real(-0.5, 0.5));
  }
  return fmt::format("{{{}, path=[{}], pushes={}}}",
                     forms[static_cast<std::size_t>(any_integer(0, 2))], path, pushes);
}

/// A small car that is at `speed` after 0.1 s, and one obstacle.
Scenario any_scenario(double speed, const std::string& obstacle) {
  return scenario_from(
      "avoidance.type = 'none'\nrobot = { max_speed = 10, max_steering = 0.01 }",
      {fmt::format("duration={}", kDuration), fmt::format("robot.length={}", any_real(0.1, 1.5)),
       fmt::format("physics_step={}", 0.1 / any_integer(1, 2)),
       fmt::format("robot.max_acceleration={}", std::max(10 * speed, 1.0)),
       fmt::format("task={{type='drive', speed={}}}", speed), "obstacles.dasher=" + obstacle});
}

/// When each collision begins, for a car that drives on regardless. `doubt` grows or shrinks it.
std::vector<double> collisions_of_twin(const Scenario& scenario, double speed, double doubt) {
  constexpr double kTick = 5e-5;
  const World world = scenario.world.make_world(1, {});
  const Box body = scenario.robot.car.footprint().grown(doubt);
  const double releasing_gap = doubt > 0 ? 0.01 : 0.05;
  std::vector<double> times;
  bool touching = false;
  for (int tick = 2000; tick * kTick <= kDuration; ++tick) {
    const Time now = to_time(tick * kTick);
    const Transform pose({speed * (tick * kTick - 0.05), 0}, {1, 0});
    double gap = world.solid_at(pose * body.centre(), now) ? 0 : 1;
    world.search(pose, body, now, 0.1,
                 [&](std::uint32_t, const Piece&, double found) { gap = std::min(gap, found); });
    if (gap == 0 && !touching) {
      times.push_back(to_seconds(now));
    }
    touching = gap <= (touching ? releasing_gap : 0);
  }
  return times;
}

/// A case that turns on a graze is left out.
std::vector<double> sure_collisions(const Scenario& scenario, double speed) {
  std::vector<double> times = collisions_of_twin(scenario, speed, 0.003);
  RC_PRE(times.size() == collisions_of_twin(scenario, speed, -0.003).size());
  return times;
}

TEST_CASE("a parked car has as many collisions with a fast body as its finely stepped twin") {
  std::size_t all = 0;
  for_all(60, [&] {
    const Scenario scenario = any_scenario(0, any_dasher({}));
    const std::size_t expected = sure_collisions(scenario, 0).size();
    RC_ASSERT(record(scenario).metric("collisions") == static_cast<double>(expected));
    all += expected;
  });
  CHECK(all > 50);
}

TEST_CASE("a fast car meets a fast body in the same step as its finely stepped twin") {
  int hits = 0;
  for_all(60, [&] {
    const double speed = any_real(1, 10);
    const Scenario scenario =
        any_scenario(speed, any_dasher({0.6 * speed, 0}, any_integer(0, 1) == 1));
    const std::vector<double> expected = sure_collisions(scenario, speed);
    const Recording run = record(scenario);
    RC_ASSERT(run.marks.empty() == expected.empty());
    if (!expected.empty()) {
      const double late = to_seconds(run.marks.front().time) - expected.front();
      RC_ASSERT(0 <= late && late <= to_seconds(scenario.physics_step) + 0.002);
      ++hits;
    }
  });
  CHECK(hits > 25);
}

TEST_CASE("a fast wall shoves the car before it, whatever the step") {
  const std::string step = GENERATE("physics_step=0.1", "physics_step=0.01");
  const Recording run = record(R"(
duration = 0.5
robot.length = 0.3
obstacles.ram = { type = "wall", points = [[0, -9], [0, 9]], path = [[0, -20, 0], [0.5, 20, 0]], pushes = true })",
                               {step});
  CHECK(run.metric("collisions") >= 1);
  CHECK(run.last("truth.x") > 20);
}

}  // namespace
}  // namespace fuseloop::test
