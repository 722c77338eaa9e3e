#include "tests/support/catch.hpp"
#include "tests/support/runs.hpp"

namespace fuseloop::test {
namespace {

constexpr std::string_view kTowardsWall = R"(
duration = 6
obstacles.end = { type = "wall", points = [[9, -50], [9, 50]] }
robot = { max_acceleration = 1000, max_speed = 1 }
sensors.rangers = { noise = 0, mount = [0, 0, 0] }
avoidance.type = "none"
task.type = "drive"
)";

std::vector<double> ranges_at(const Recording& run, double time) {
  std::vector<double> ranges;
  for (int k = 1; run.series.contains(fmt::format("rangers.range_{}", k)); ++k) {
    ranges.push_back(run.at(fmt::format("rangers.range_{}", k), time));
  }
  return ranges;
}

TEST_CASE("a sensor that touches a wall, or is inside a shape, reads zero") {
  const std::string obstacle = GENERATE(
      R"({type="wall", points=[[5, -1], [5, 1]]})", R"({type="disc", at=[5, 0], radius=1})",
      R"({type="polygon", points=[[4, -1], [7, -1], [5.5, 0], [7, 1], [4, 1]]})");
  const Recording run =
      record("duration = 0.1\nsensors.rangers.mount = [5, 0, 0]", {"obstacles.a=" + obstacle});
  CHECK(ranges_at(run, 0) == std::vector<double>(8, 0));
}

TEST_CASE("a full turn has no gap and no double count, also across +-pi") {
  const std::string fov = GENERATE("6.28", "6.2832", "360 deg");
  const double bearing = GENERATE(3.141, -3.141, 0.5);
  const std::string heading = GENERATE("0", "0.3");
  const Vec2 from = 5 * direction(bearing - 1e-5);
  const Vec2 to = 5 * direction(bearing + 1e-5);
  const Recording run =
      record("duration = 0.1\nsensors.rangers.noise = 0",
             {"sensors.rangers.fov=" + fov, "sensors.rangers.mount=[0, 0, " + heading + "]",
              fmt::format("obstacles.a={{type='wall', points=[[{}, {}], [{}, {}]]}}", from.x,
                          from.y, to.x, to.y)});
  CHECK(std::ranges::min(ranges_at(run, 0)) == near(5, 1e-6));
  CHECK(std::ranges::count(ranges_at(run, 0), 10) == 7);
}

TEST_CASE("a sensor gives an exact count of readings in an hour") {
  const int rate = GENERATE(7, 30, 100);
  const Recording run = record("duration = 3600\ncontrol.rate = 0.01\navoidance.type = 'none'",
                               {fmt::format("sensors.rangers.rate={}", rate),
                                fmt::format("sensors.odometry.rate={}", rate)});
  CHECK(run.last("rangers.readings") == 3600 * rate);
  CHECK(run.last("odometry.readings") == 3600 * rate);
}

TEST_CASE("a reading shows the world as it was when taken, between physics steps too") {
  const double latency = GENERATE(0.0, 0.05, 1.0 / 7, 0.5);
  const Recording run = record(
      kTowardsWall, {"sensors.rangers.rate=7", fmt::format("sensors.rangers.latency={}", latency)});
  for (const double time : {2.0, 2.1, 2.2, 4.7}) {
    const double age = run.at("rangers.age", time);
    CHECK(age >= latency - 1e-9);
    CHECK(age < latency + 1.0 / 7 + 1e-9);
    CHECK(run.at("rangers.range_5", time) == near(9 - (run.at("truth.x", time) - age), 1e-4));
  }
}

TEST_CASE("range noise and dropouts have the stated sizes") {
  const Recording run =
      record(kTowardsWall, {"task.speed=0", "duration=400", "sensors.rangers.noise=0.05",
                            "sensors.odometry.dropout=0.25"});
  double squares = 0;
  for (const double range : run.series.at("rangers.range_5")) {
    squares += square(range - 9);
  }
  CHECK(std::sqrt(squares / 4000) == near(0.05, 0.002));
  CHECK(run.last("odometry.readings") == near(6000, 120));
}

TEST_CASE("a sector can die, stick, be biased and be repaired") {
  const Recording run = record(kTowardsWall, {R"(events=[
    {at=1, do="fault", kind="dead", sector=5}, {at=2.05, do="repair"},
    {at=3.05, do="fault", kind="stuck", sector=5}, {at=5, do="fault", kind="biased", sector=5, bias=0.4}])"});
  CHECK(std::isnan(run.at("rangers.range_5", 2)));
  CHECK(run.at("rangers.range_4", 2) == near(7, 0.01));
  CHECK(run.at("rangers.range_5", 2.5) == near(6.5, 0.01));
  CHECK(run.at("rangers.range_5", 4.9) == near(6, 0.01));
  CHECK(run.at("rangers.range_5", 5.5) == near(3.9, 0.01));
}

TEST_CASE("odometry can die, stick and be biased") {
  const auto with_fault = [](const std::string& fault) {
    return record(kTowardsWall, {"sensors.odometry.distance_noise=0",
                                 "events=[{at=2, do='fault', sensor='odometry', " + fault + "}]"});
  };
  CHECK(with_fault("kind='dead'").last("odometry.readings") == 40);
  CHECK(with_fault("kind='stuck'").last("estimate.x") == near(2, 0.1));
  CHECK(with_fault("kind='biased', bias=0.1").last("estimate.x") == near(6.4, 0.02));
}

TEST_CASE("odometry does not drift at rest, and is exact without noise") {
  CHECK(record("duration = 100\nsensors.odometry.distance_noise = 1").metric("position_rmse") == 0);
  const Recording run = record(R"(
duration = 60
sensors.odometry = { distance_noise = 0, heading_noise = 0, turn_noise = 0, mount = [1, 0.2, 0.5] }
task = { type = "route", waypoints = [[10, 0], [10, 10], [0, 5]], loop = true })");
  CHECK(run.metric("position_rmse") < 1e-4);
}

TEST_CASE("odometry drifts with the root of the distance, as far as the covariance says") {
  const std::string rate = GENERATE("10", "50");
  constexpr int kSeeds = 400;
  double early = 0;
  double late = 0;
  double nees = 0;
  double worst_mean_nees = 0;
  for (int seed = 0; seed < kSeeds; ++seed) {
    const Recording run =
        record(kTowardsWall, {"obstacles.end.hidden=true", "duration=16.01",
                              "sensors.odometry.distance_noise=0.02",
                              "sensors.odometry.rate=" + rate, fmt::format("seed={}", seed)});
    early += square(run.at("estimate.x", 4) - run.at("truth.x", 4)) / kSeeds;
    late += square(run.at("estimate.x", 16) - run.at("truth.x", 16)) / kSeeds;
    nees += run.at("error.nees", 16) / kSeeds;
    worst_mean_nees = std::max(worst_mean_nees, run.metric("nees"));
  }
  CHECK(worst_mean_nees < 20);
  CHECK(std::sqrt(early) == near(0.02 * 2, 0.007));
  CHECK(std::sqrt(late) == near(0.02 * 4, 0.014));
  CHECK(nees == near(3, 3 * std::sqrt(6.0 / kSeeds)));
}

}  // namespace
}  // namespace fuseloop::test
