#include "sim/run/run.hpp"

#include "sim/engine/judged_run.hpp"

namespace fuseloop {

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
