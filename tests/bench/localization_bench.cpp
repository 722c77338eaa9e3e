// The localisers on the clutter workload. All times are CPU times, and the two sides of each ratio
// take turns on the same readings, with a new seed for each iteration.
#include <ctime>

#include <benchmark/benchmark.h>

#include "fusion/localization/hypotheses.hpp"
#include "fusion/localization/posterior_grid.hpp"
#include "sim/scenario/loader.hpp"
#include "sim/scenario/scatter.hpp"
#include "tests/support/deliveries.hpp"

namespace fuseloop::test {
namespace {

Scenario clutter_workload(const std::vector<std::string>& overrides) {
  return ScenarioLoader().load(FUSELOOP_SOURCE_DIR "/tests/bench/workloads/clutter.toml",
                               overrides);
}

double cpu_seconds(const std::function<void()>& work) {
  const std::clock_t start = std::clock();
  work();
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

/// For one scan, with the odometry that comes with it.
double update_seconds(const Scenario& scenario, const Deliveries& run, std::vector<Vec2> map) {
  const auto localizer = scenario.controller.localizer(scenario.briefing(1, std::move(map)));
  return cpu_seconds([&] { run.play_to(*localizer); }) / static_cast<double>(run.scans.size());
}

void add_mean(benchmark::State& state, const std::string& name, double value) {
  state.counters[name].value += value / static_cast<double>(state.max_iterations);
}

void tracking_against_particles(benchmark::State& state, const char* clutter) {
  const Scenario diagnosis = clutter_workload({clutter});
  const Scenario particle = clutter_workload({clutter, "localizer.type=particle"});
  std::uint64_t seed = 0;
  for ([[maybe_unused]] auto iteration : state) {
    const Deliveries run(diagnosis, ++seed);
    const double seconds = update_seconds(diagnosis, run, run.landmarks);
    state.SetIterationTime(seconds);
    add_mean(state, "us", 1e6 * seconds);
    add_mean(state, "particle_us", 1e6 * update_seconds(particle, run, run.landmarks));
    add_mean(state, "rmse", run.result.metric("position_rmse").value_or(kUndefined));
    add_mean(state, "particle_rmse",
             run_scenario(particle, seed).metric("position_rmse").value_or(kUndefined));
  }
  state.counters["ratio"] = state.counters["particle_us"] / state.counters["us"];
}
BENCHMARK_CAPTURE(tracking_against_particles, half_false, "sensors.landmarks.clutter=9")
    ->Iterations(10)
    ->UseManualTime()
    ->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(tracking_against_particles, nine_tenths_false, "sensors.landmarks.clutter=80")
    ->Iterations(5)
    ->UseManualTime()
    ->Unit(benchmark::kMicrosecond);

/// The same landmarks amid a thousand times as many, at the same density and out of sight.
std::vector<Vec2> amid_more(std::vector<Vec2> landmarks, const Box& arena) {
  const std::size_t count = 1000 * landmarks.size();
  const Box world = arena.grown(arena.size().x * (std::sqrt(1000.0) - 1) / 2);
  RandomStream random(1, "more landmarks");
  while (landmarks.size() < count) {
    if (const Vec2 point = draw_within(world, random); !arena.grown(2).contains(point)) {
      landmarks.push_back(point);
    }
  }
  return landmarks;
}

void tracking_in_a_large_map(benchmark::State& state) {
  const Scenario scenario = clutter_workload({});
  std::uint64_t seed = 0;
  for ([[maybe_unused]] auto iteration : state) {
    const Deliveries run(scenario, ++seed);
    const double seconds = update_seconds(
        scenario, run, amid_more(run.landmarks, scenario.world.arena.value_or(Box{})));
    state.SetIterationTime(seconds);
    add_mean(state, "us_50000", 1e6 * seconds);
    add_mean(state, "us_50", 1e6 * update_seconds(scenario, run, run.landmarks));
  }
  state.counters["cost"] = state.counters["us_50000"] / state.counters["us_50"];
}
BENCHMARK(tracking_in_a_large_map)->Iterations(30)->UseManualTime()->Unit(benchmark::kMicrosecond);

/// One scan, and a localiser that has only just been made. The grid covers the arena in steps of
/// one standard deviation of the sensor.
void global_fix_against_grid(benchmark::State& state) {
  const Scenario scenario = clutter_workload({"localizer.start=unknown", "duration=0.05"});
  const LandmarkSensorSpec sensor = scenario.robot.landmark_sensor.value_or(LandmarkSensorSpec{});
  const PosteriorGrid::Shape shape{scenario.world.arena.value_or(Box{}), sensor.range_noise, 360};
  std::uint64_t seed = 0;
  for ([[maybe_unused]] auto iteration : state) {
    const Deliveries run(scenario, ++seed);
    const Briefing briefing = scenario.briefing(1, run.landmarks);
    Pose fix;
    const double seconds = cpu_seconds([&] {
      const auto localizer = scenario.controller.localizer(briefing);
      run.play_to(*localizer);
      fix = localizer->estimate().world_from_odom;
    });
    Pose peak;
    const double grid_seconds = cpu_seconds([&] {
      const Evidence evidence = SightingModel(sensor).weigh(run.scans.front().sightings);
      peak = PosteriorGrid(evidence, *briefing.landmarks, shape).peak();
    });
    state.SetIterationTime(seconds);
    add_mean(state, "ms", 1e3 * seconds);
    add_mean(state, "grid_ms", 1e3 * grid_seconds);
    add_mean(state, "same_peak", same_place(fix, peak) ? 1 : 0);
    add_mean(state, "grid_right", same_place(peak, scenario.start) ? 1 : 0);
    add_mean(state, "right", same_place(fix, scenario.start) ? 1 : 0);
  }
  state.counters["ratio"] = state.counters["grid_ms"] / state.counters["ms"];
}
BENCHMARK(global_fix_against_grid)->Iterations(50)->UseManualTime()->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace fuseloop::test
