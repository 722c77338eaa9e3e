#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"
#include "tests/support/runs.hpp"

namespace fuseloop::test {
namespace {

Recording record_table_1(const std::vector<std::string>& overrides = {}) {
  return record(ScenarioLoader().load(source_path("scenarios/paper/table_1.toml"), overrides));
}

constexpr std::string_view kAtTheWall = R"(
duration = 25
obstacles.end = { type = "wall", points = [[14, -30], [14, 30]] }
robot.max_steering = 0.05
avoidance.memory = false
task.type = "drive"
)";

TEST_CASE("Table I gives the paper's ranges, and a product of the nine opinions") {
  const Recording run = record_table_1();
  const std::array ranges{4.5, 4.5, 2.5, 4.8, 3.7, 3.0, 5.0, 5.0};
  std::vector<std::vector<double>> opinions{run.grids.at("opinion.desired").values};
  for (std::size_t k = 0; k < ranges.size(); ++k) {
    CHECK(run.at(fmt::format("rangers.range_{}", k + 1), 0) == near(ranges[k], 1e-3));
    opinions.push_back(run.grids.at(fmt::format("opinion.sector_{}", k + 1)).values);
  }

  const Grid& product = run.grids.at("opinion.product");
  const std::size_t first_forward = product.values.size() / 2 - product.columns.ticks.size() / 2;
  double worst = 0;
  for (std::size_t cell = first_forward; cell < product.values.size(); ++cell) {
    double expected = 1;
    for (const auto& opinion : opinions) {
      expected *= opinion[cell];
    }
    worst = std::max(worst, std::abs(product.values[cell] - expected));
  }
  CHECK(worst < 1e-5);
  CHECK(std::ranges::min(opinions[6]) < 0.9);  // The post at 3 m on the left has a say.
}

TEST_CASE("inverse fusion does not give the product's answer to Table I") {
  const Recording diagnosis = record_table_1();
  const Recording inverse = record_table_1({"avoidance.type=inverse"});
  CHECK(inverse.grids.at("opinion.sector_5").values ==
        diagnosis.grids.at("opinion.sector_5").values);
  CHECK(inverse.at("command.steering", 0) != diagnosis.at("command.steering", 0));
}

TEST_CASE("in the open, the wish passes unrounded") {
  const Recording run = record(R"(
duration = 5
avoidance.memory = false
task = { type = "drive", speed = 1.01, steering = 0.123 })");
  CHECK(run.last("command.speed") == 1.01);
  CHECK(run.last("command.steering") == 0.123);
}

TEST_CASE("no wish, however sharp, outvotes a wall") {
  const std::string type = GENERATE("diagnosis", "inverse");
  const Recording run = record(kAtTheWall, {"avoidance.type=" + type, "avoidance.speed_sigma=0.001",
                                            "avoidance.steering_sigma=0.001"});
  CHECK(run.metric("collisions") == 0);
  CHECK(run.last("truth.clearance") < 0.6);
  CHECK(run.last("truth.speed") == 0);
  CHECK(record(kAtTheWall, {"avoidance.type=none"}).metric("collisions") == 1);
}

TEST_CASE("a late scan counts as of when it was taken, and so do commands in flight") {
  const std::string latency = GENERATE("0.03", "0.1", "0.45", "1.5");
  const std::string key = GENERATE("sensors.rangers.latency=", "robot.command_latency=");
  const Recording run =
      record(kAtTheWall, {key + latency, "robot.max_speed=3", "avoidance.headway=0"});
  CHECK(run.metric("collisions") == 0);
  CHECK(std::ranges::max(run.series.at("truth.speed")) > 2);
  CHECK(run.last("truth.clearance") < 0.6);
}

TEST_CASE("when every command is vetoed, the car brakes with its wheels held") {
  const Recording run = record(R"(
duration = 6
obstacles.gate = { type = "wall", points = [[6.8, -9], [6.8, 9]], hidden = true }
avoidance.memory = false
task.type = "drive"
events = [{ at = 4, do = "show", obstacle = "gate" }])");
  CHECK(std::isnan(run.at("avoidance.log_consistency", 4)));
  CHECK(run.at("command.speed", 4) == 0);
  CHECK(run.at("command.steering", 4) == 0);
  CHECK(run.last("truth.speed") == near(0, 1e-3));
}

TEST_CASE("dead or silent rangers are not taken for open ground") {
  CHECK(record(kAtTheWall, {"sensors.rangers.dropout=1"}).metric("distance") < 0.01);
  const Recording run = record(kAtTheWall, {R"(events=[{at=2, do="fault", kind="dead"}])"});
  CHECK(run.metric("collisions") == 0);
  CHECK(run.last("truth.speed") == 0);
}

}  // namespace
}  // namespace fuseloop::test
