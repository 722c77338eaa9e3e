#include "sim/run/run.hpp"

#include "sim/metrics/metrics.hpp"
#include "sim/run/simulation.hpp"
#include "sim/trace/digest.hpp"

namespace fuseloop {

RunResult run_scenario(const Scenario& scenario, std::uint64_t seed,
                       std::span<Recorder* const> recorders) {
  const auto started = std::chrono::steady_clock::now();
  Simulation simulation(scenario, seed);
  ExpectationChecker expectations(scenario.expectations);
  Metrics metrics(simulation.has_goal());
  Digest digest;
  simulation.attach(expectations);
  simulation.attach(metrics);
  simulation.attach(digest);
  for (Recorder* recorder : recorders) {
    simulation.attach(*recorder);
  }

  RunResult result;
  result.outcome = simulation.run();
  result.scenario = scenario.name;
  result.seed = seed;
  result.digest = digest.text();
  result.sim_time = to_seconds(simulation.now());
  result.metrics = metrics.values();
  result.verdicts = expectations.verdicts(result);
  result.wall_time = to_seconds(std::chrono::steady_clock::now() - started);
  return result;
}

void check_scenario(const Scenario& scenario, std::uint64_t seed) {
  ExpectationChecker expectations(scenario.expectations);
  Simulation(scenario, seed).attach(expectations);
}

}  // namespace fuseloop
