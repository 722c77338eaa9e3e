// The headline figures, through the program as users call it. Each ratio comes from runs that take
// turns, so that both sides meet the same machine.
#include <benchmark/benchmark.h>

#include "sim/trace/json.hpp"
#include "tests/support/process.hpp"

namespace fuseloop::test {
namespace {

constexpr double kHour = 3600;

Finished run_wander(const std::vector<std::string>& overrides) {
  std::vector<std::string> arguments{
      "run", FUSELOOP_SOURCE_DIR "/tests/bench/workloads/wander.toml", "--json"};
  for (const std::string& assignment : overrides) {
    arguments.insert(arguments.end(), {"--set", assignment});
  }
  return run_fuseloop(arguments);
}

/// Our time is that of the whole process; the baseline's is that of its loop alone.
void wander_against_baseline(benchmark::State& state, const char* memory) {
  double ours = 0;
  double baseline = 0;
  for ([[maybe_unused]] auto iteration : state) {
    baseline +=
        kHour / Json::parse(run_program({FUSELOOP_BASELINE}).out)["real_time_factor"].get<double>();
    const Finished run = run_wander({memory});
    ours += run.seconds;
    state.SetIterationTime(run.seconds);
    const Json metrics = Json::parse(run.out)["metrics"];
    state.counters["metres"] = metrics["distance"].get<double>();
    state.counters["collisions"] = metrics["collisions"].get<double>();
    state.counters["peak_MB"] = run.peak_megabytes;
  }
  const double simulated = kHour * static_cast<double>(state.iterations());
  state.counters["baseline_speed"] = simulated / baseline;
  state.counters["speed"] = simulated / ours;
  state.counters["ratio"] = baseline / ours;
}
BENCHMARK_CAPTURE(wander_against_baseline, nine_experts, "avoidance.memory=false")
    ->Iterations(5)
    ->UseManualTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(wander_against_baseline, with_memory, "avoidance.memory=true")
    ->Iterations(5)
    ->UseManualTime()
    ->Unit(benchmark::kMillisecond);

void ten_times_the_obstacles(benchmark::State& state) {
  double usual = 0;
  double tenfold = 0;
  for ([[maybe_unused]] auto iteration : state) {
    usual += run_wander({"avoidance.memory=false"}).seconds;
    const Finished run = run_wander({"avoidance.memory=false", "obstacles.field.count=1000",
                                     "world.size=[126.5, 126.5]", "robot.start=[63, 63, 0]"});
    tenfold += run.seconds;
    state.SetIterationTime(run.seconds);
  }
  state.counters["cost"] = tenfold / usual;
}
BENCHMARK(ten_times_the_obstacles)->Iterations(5)->UseManualTime()->Unit(benchmark::kMillisecond);

void wander_for(benchmark::State& state, const char* duration, const char* memory) {
  for ([[maybe_unused]] auto iteration : state) {
    const Finished run = run_wander({duration, memory});
    state.SetIterationTime(run.seconds);
    state.counters["peak_MB"] = run.peak_megabytes;
  }
}
BENCHMARK_CAPTURE(wander_for, one_cycle, "duration=0.1", "avoidance.memory=false")
    ->Iterations(50)
    ->UseManualTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(wander_for, a_day, "duration=86400", "avoidance.memory=false")
    ->Iterations(1)
    ->UseManualTime()
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace fuseloop::test
