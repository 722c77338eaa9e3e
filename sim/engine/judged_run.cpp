#include "sim/engine/judged_run.hpp"

namespace fuseloop {

JudgedRun::JudgedRun(const Scenario& scenario, std::uint64_t seed)
    : simulation(scenario, seed),
      scenario_(scenario),
      seed_(seed),
      expectations_(scenario.expectations, simulation.signals(), simulation.metrics()) {
  simulation.attach(expectations_);
  simulation.attach(digest_);
}

RunResult JudgedRun::result(std::optional<Outcome> outcome) const {
  RunResult result;
  result.outcome = outcome.value_or(Outcome::completed);
  result.scenario = scenario_.name;
  result.seed = seed_;
  result.digest = digest_.text();
  result.sim_time = to_seconds(simulation.now());
  result.metrics = simulation.metrics();
  result.reason = simulation.reason();
  result.verdicts = expectations_.verdicts(result);
  for (std::size_t index = 0; !outcome && index < result.verdicts.size(); ++index) {
    if (scenario_.expectations[index].subject == Expectation::Subject::outcome) {
      result.verdicts[index] = {result.verdicts[index].claim, "under way", false};
    }
  }
  return result;
}

}  // namespace fuseloop
