// The localisers in the loop.
#include "tests/support/catch.hpp"
#include "tests/support/deliveries.hpp"
#include "tests/support/files.hpp"
#include "tests/support/runs.hpp"

namespace fuseloop::test {
namespace {

Scenario circuit(std::vector<std::string> overrides) {
  overrides.insert(overrides.begin(), {"duration=20", "avoidance.type=none"});
  return ScenarioLoader().load(source_path("tests/bench/workloads/clutter.toml"), overrides);
}

double mean_over_seeds(const Scenario& scenario, std::string_view metric, std::uint64_t seeds) {
  double sum = 0;
  for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
    sum += run_scenario(scenario, seed).metric(metric).value_or(kUndefined);
  }
  return sum / static_cast<double>(seeds);
}

double highest(const Recording& run, const std::string& signal) {
  return std::ranges::max(run.series.at(signal));
}

TEST_CASE("every localiser tracks through clutter, and knows how well") {
  const std::string type = GENERATE("diagnosis", "ekf", "particle");
  const std::string clutter = GENERATE("9", "80");
  const Scenario scenario =
      circuit({"localizer.type=" + type, "sensors.landmarks.clutter=" + clutter, "duration=12"});
  INFO(type << " with clutter " << clutter);
  CHECK(mean_over_seeds(scenario, "position_rmse", 2) < 0.02);
  CHECK(mean_over_seeds(scenario, "nees", 4) == near(3.25, 1.25));
}

TEST_CASE("without a landmark sensor, every localiser is dead reckoning") {
  constexpr std::string_view kDrive = R"(task = { type = "drive", steering = 0.2 })";
  const Recording plain = record(kDrive, {"duration=10"});
  CHECK(plain.last("estimate.sigma_x") > 0.01);
  for (const std::string type : {"diagnosis", "ekf", "particle"}) {
    const Recording run = record(kDrive, {"duration=10", "localizer.type=" + type});
    CHECK(run.series.at("estimate.x") == plain.series.at("estimate.x"));
    CHECK(run.series.at("estimate.sigma_y") == plain.series.at("estimate.sigma_y"));
  }
}

TEST_CASE("a scan is used as of the time and the place that it was taken") {
  const std::string change =
      GENERATE("sensors.landmarks.latency=0.03", "sensors.landmarks.latency=0.1",
               "sensors.landmarks.latency=0.75", "sensors.odometry.latency=0.4",
               "sensors.landmarks={rate=7, dropout=0.3}", "sensors.landmarks.mount=[1.5, -0.4, 2]",
               R"(sensors.landmarks={range_kind="depth", fov=2.2, range_scale=1.1, clutter=3})",
               "sensors.landmarks={range_noise=0.01, range_noise_growth=0.02}");
  INFO(change);
  const Scenario scenario = circuit({change});
  CHECK(mean_over_seeds(scenario, "position_rmse", 3) < 0.03);
  CHECK(mean_over_seeds(scenario, "nees", 6) == near(3, 1.5));
}

TEST_CASE("landmarks hold the estimate when the other sensor figures are wrong") {
  const std::string change =
      GENERATE(R"(events=[{at=2, do="fault", sensor="odometry", kind="dead"}])",
               R"(events=[{at=2, do="fault", sensor="odometry", kind="biased", bias=0.3}])",
               "sensors.odometry={distance_noise=0.1, heading_noise=0.08}",
               "sensors.landmarks={range_noise=0.15, bearing_noise=0.05}",
               "sensors.landmarks.detection_probability=0.35",
               "sensors.landmarks={range_noise=0, bearing_noise=0}");
  INFO(change);
  const Recording run = record(circuit(
      {change,
       "localizer={distance_noise=0.01, heading_noise=0.002, range_noise=0.05, bearing_noise=0.017,"
       "detection_probability=0.9}"}));
  CHECK(run.metric("position_rmse") < 0.1);
  CHECK(run.last("localizer.confidence") > 0.99);
}

TEST_CASE("it finds itself from an unknown start, a wrong guess and a teleport") {
  const std::string change = GENERATE("localizer.start=unknown", "localizer.start=[25, 25, 1]",
                                      R"(events=[{at=1, do="teleport", to=[27, 22, 2]}])");
  const Scenario scenario = circuit({change, "duration=4", "sensors.landmarks.clutter=40"});
  INFO(change);
  for (std::uint64_t seed = 1; seed <= 15; ++seed) {
    CHECK(run_scenario(scenario, seed).metric("time_to_localize").value_or(kInfinity) <= 1);
  }
}

TEST_CASE("it finds itself in a map too large for one scan's search, far from the origin") {
  const Recording run = record(R"(
duration = 6
landmarks = { count = 2500, area = [500000, 4000000, 500280, 4000280] }
robot.start = [500140, 4000200, 1]
sensors.landmarks.clutter = 9
localizer.start = "unknown")");
  CHECK(run.metric("time_to_localize") < 2);
  CHECK(run.last("localizer.confidence") > 0.99);
}

TEST_CASE("the particle filter can find itself too, in about half of the seeds") {
  Scenario scenario = circuit({"localizer={type='particle', start='unknown'}",
                               "sensors.landmarks.clutter=0", "task.speed=0.5"});
  int found = 0;
  for (scenario.seed = 1; scenario.seed <= 16; ++scenario.seed) {
    found += record(scenario).metric("final_position_error") < 0.1 ? 1 : 0;
  }
  CHECK(found >= 5);
}

TEST_CASE("pure clutter never gives a confident fix") {
  const std::string clutter =
      GENERATE("sensors.landmarks.clutter=2", "sensors.landmarks.clutter=40",
               "decoys.posts.count=60", "decoys.walkers={count=100, speed=1}");
  // The landmarks are on the map, and out of sight.
  Scenario scenario =
      circuit({"landmarks.area=[100, 100, 140, 140]", "sensors.landmarks.clutter=0", clutter,
               "localizer.start=unknown", "task={type='drive', steering=0.15}", "duration=10"});
  for (scenario.seed = 1; scenario.seed <= 3; ++scenario.seed) {
    const Recording run = record(scenario);
    INFO(clutter << ", seed " << scenario.seed);
    CHECK(run.metric("false_sighting_share") == 1);
    CHECK(highest(run, "localizer.confidence") < 0.01);
    CHECK(std::ranges::min(run.series.at("estimate.sigma_x")) > 5);
  }
}

TEST_CASE("with every sighting false, or none at all, estimates are finite and honest") {
  const std::string type = GENERATE("diagnosis", "ekf", "particle");
  const std::string change =
      GENERATE("sensors.landmarks.detection_probability=0", "landmarks.count=0",
               "sensors.landmarks={detection_probability=0, clutter=0}");
  INFO(type << " with " << change);
  const Scenario scenario = circuit({"localizer.type=" + type, change, "duration=8"});
  CHECK(mean_over_seeds(scenario, "position_rmse", 2) < 0.1);
  // The gate has no term for detection, so clutter near a landmark does mislead it.
  CHECK(mean_over_seeds(scenario, "nees", 4) < (type == "ekf" ? 100 : 6));
}

TEST_CASE("a track that is blinded says so, coasts, and recovers") {
  const Recording run = record(
      circuit({R"(obstacles.tunnel={type="wall", points=[[14, 9], [22, 9]]})",
               R"(obstacles.roof={type="wall", points=[[14, 11], [22, 11]]})", "duration=14"}));
  CHECK(highest(run, "error.position") < 0.15);
  CHECK(highest(run, "localizer.searching") == 1);
  CHECK(run.last("localizer.confidence") > 0.99);
}

TEST_CASE("a symmetric map stays ambiguous, without wavering, until the evidence decides") {
  Scenario scenario = ScenarioLoader().load(source_path("scenarios/localization/symmetric.toml"));
  for (scenario.seed = 1; scenario.seed <= 5; ++scenario.seed) {
    const Recording run = record(scenario);
    CHECK(run.result.passed());
    CHECK(run.at("localizer.confidence", 4) == near(0.5, 0.1));
    CHECK(run.at("estimate.sigma_heading", 4) > 1);
    CHECK(square(run.at("error.heading", 4)) == near(square(run.at("error.heading", 2)), 0.5));
  }
}

TEST_CASE("the diagnosis tells false sightings from true ones, with fair odds") {
  // Standing still, so that the truth of a sighting can be told from the map.
  const Scenario scenario = circuit({"task={type='hold'}", "sensors.landmarks.clutter=40"});
  const Deliveries run(scenario, 1);
  const LandmarkMap map(run.landmarks, 10);
  double all = 0;
  double outliers = 0;
  for (const auto& [scan, probabilities] : run.diagnoses) {
    for (std::size_t index = 0; index < probabilities.size(); ++index) {
      const auto [range, bearing] = scan.sightings[index];
      const Vec2 point = Transform(scenario.start) * (range * direction(bearing));
      if (map.nearest_first(point, 1).empty() && probabilities[index] < 0.999) {
        FAIL("a sighting far from every landmark has the outlier probability "
             << probabilities[index]);
      }
      ++all;
      outliers += probabilities[index];
    }
  }
  CHECK(run.diagnoses.size() == run.scans.size());
  CHECK(outliers / all == near(run.result.metric("false_sighting_share").value_or(0), 0.005));
}

TEST_CASE("the route is steered by the estimate") {
  const std::vector<std::string> poor{"sensors.odometry.heading_noise=0.05", "task.loop=false",
                                      "duration=70"};
  CHECK(record(circuit(poor)).metric("goal_reached") == 1);
  std::vector<std::string> blind = poor;
  blind.emplace_back("localizer.type=odometry");
  CHECK(record(circuit(blind)).metric("goal_reached") == 0);
}

TEST_CASE("an unknown start tells the localiser nothing of the true one") {
  const Recording run =
      record(circuit({"localizer={type='odometry', start='unknown'}", "duration=0.1"}));
  CHECK(run.at("estimate.x", 0) == 0);
  CHECK(run.at("estimate.sigma_x", 0) > 100);
}

}  // namespace
}  // namespace fuseloop::test
