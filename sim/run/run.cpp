#include "sim/run/run.hpp"

#include "sim/run/judged_run.hpp"

namespace fuseloop {

JudgedRun::JudgedRun(const Scenario& scenario, std::uint64_t seed)
    : simulation(scenario, seed),
      scenario_(scenario),
      seed_(seed),
      expectations_(scenario.expectations),
      metrics_(simulation.has_goal()) {
  simulation.attach(expectations_);
  simulation.attach(metrics_);
  simulation.attach(digest_);
}

RunResult JudgedRun::result(std::optional<Outcome> outcome) const {
  RunResult result;
  result.outcome = outcome.value_or(Outcome::completed);
  result.scenario = scenario_.name;
  result.seed = seed_;
  result.digest = digest_.text();
  result.sim_time = to_seconds(simulation.now());
  result.metrics = metrics_.values();
  result.verdicts = expectations_.verdicts(result);
  for (std::size_t index = 0; !outcome && index < result.verdicts.size(); ++index) {
    if (scenario_.expectations[index].subject == Expectation::Subject::outcome) {
      result.verdicts[index] = {result.verdicts[index].claim, "under way", false};
    }
  }
  return result;
}

RunResult run_scenario(const Scenario& scenario, std::uint64_t seed,
                       std::span<Recorder* const> recorders) {
  const auto started = std::chrono::steady_clock::now();
  JudgedRun run(scenario, seed);
  for (Recorder* recorder : recorders) {
    run.simulation.attach(*recorder);
  }
  RunResult result = run.result(run.simulation.run());
  result.wall_time = to_seconds(std::chrono::steady_clock::now() - started);
  return result;
}

void check_scenario(const Scenario& scenario, std::uint64_t seed) {
  const JudgedRun run(scenario, seed);
}

}  // namespace fuseloop
