#include <fmt/ranges.h>

#include "sim/run/simulation.hpp"
#include "sim/trace/digest.hpp"
#include "tests/support/runs.hpp"
#include "tests/support/targets.hpp"

namespace fuseloop::test {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view kQuietYard = R"(
duration = 30
world.size = [14, 14]
obstacles.post = { type = "disc", at = [10, 8], radius = 0.5 }
obstacles.cart = { type = "box", size = [1, 2], path = [[0, 2, 2], [9, 12, 12, 2], [18, 2, 2]], loop = true }
robot = { length = 0.8, command_latency = 0.25 }
sensors.rangers.noise = 0
sensors.odometry = { distance_noise = 0, heading_noise = 0, turn_noise = 0 }
task.type = "wander"
)";

std::vector<std::string> all_noise() {
  return {"sensors.rangers.noise=0.02",
          "sensors.rangers.dropout=0.2",
          "sensors.odometry.distance_noise=0.02",
          "sensors.odometry.heading_noise=0.01",
          "sensors.odometry.turn_noise=0.01",
          "sensors.odometry.dropout=0.2",
          "obstacles.field={type='scatter', count=9, radius=0.2}"};
}

std::string digest_of(std::string_view toml, const std::vector<std::string>& overrides) {
  return record(toml, overrides).result.digest;
}

TEST_CASE("each noise source alone follows the seed, and without any the seed does nothing") {
  for (const std::string& noise : all_noise()) {
    INFO(noise);
    CHECK(digest_of(kQuietYard, {noise, "seed=4"}) == digest_of(kQuietYard, {noise, "seed=4"}));
    CHECK(digest_of(kQuietYard, {noise, "seed=4"}) != digest_of(kQuietYard, {noise, "seed=5"}));
  }
  CHECK(digest_of(kQuietYard, {"seed=4"}) == digest_of(kQuietYard, {"seed=5"}));
}

TEST_CASE("one noise source does not disturb another") {
  const std::vector<std::string> parked{"task.type=hold", "obstacles.cart.hidden=true",
                                        "sensors.rangers.noise=0.1"};
  std::vector<std::string> busier = parked;
  busier.emplace_back("sensors.odometry={rate=33, dropout=0.5}");
  CHECK(record(kQuietYard, parked).series.at("rangers.range_5") ==
        record(kQuietYard, busier).series.at("rangers.range_5"));
}

TEST_CASE("runs A, B, A in one process give equal As, on every vector target") {
  const Scenario scenario = scenario_from(kQuietYard, all_noise());
  const std::string first = record(scenario).result.digest;
  for_each_vector_target([&] {
    CHECK(digest_of(kQuietYard, {"robot.length=1.1", "avoidance.type=inverse"}) != first);
    CHECK(record(scenario).result.digest == first);
  });
}

TEST_CASE("a long run with contacts has one digest, however it is paused") {
  const Scenario scenario = scenario_from(
      kQuietYard, {"duration=600", "avoidance.type=none", "sensors.rangers.noise=0.02"});
  const Recording whole = record(scenario);
  CHECK(whole.metric("collisions") > 10);

  Simulation simulation(scenario, scenario.seed);
  Digest digest;
  simulation.attach(digest);
  for (Time time{}; !simulation.run_until(time); time += 37ms) {
  }
  CHECK(digest.text() == whole.result.digest);
}

TEST_CASE("the order of a scenario's tables does not matter") {
  std::vector<std::string> tables{"[obstacles.b]\ntype = 'scatter'\ncount = 9\nradius = 0.3\n",
                                  "[obstacles.a]\ntype = 'scatter'\ncount = 9\nsize = [1, 1]\n",
                                  "[world]\nsize = [20, 20]\n", "[task]\ntype = 'wander'\n",
                                  "[robot]\nlength = 1\n"};
  const std::string forwards = digest_of(fmt::to_string(fmt::join(tables, "")), {});
  std::ranges::reverse(tables);
  CHECK(digest_of(fmt::to_string(fmt::join(tables, "")), {}) == forwards);
}

}  // namespace
}  // namespace fuseloop::test
