#include <benchmark/benchmark.h>
#include <fmt/format.h>
#include <sys/resource.h>

#include "fusion/tracking/patch_finder.hpp"
#include "sim/camera/camera.hpp"
#include "sim/engine/setup.hpp"
#include "sim/scenario/loader.hpp"
#include "sim/trace/json.hpp"
#include "tests/support/process.hpp"

namespace fuseloop::test {
namespace {

constexpr const char* kShowcase = FUSELOOP_SOURCE_DIR "/scenarios/showcase.toml";

/// Renders and searches one frame of the showcase, with a poster 6 m ahead.
void camera_frame(benchmark::State& state) {
  const std::int64_t columns = state.range(0);
  const std::int64_t rows = columns * 3 / 4;
  const std::array resolution{fmt::format("sensors.camera.resolution=[{}, {}]", columns, rows)};
  const Scenario scenario = ScenarioLoader().load(kShowcase, resolution);
  const CameraSpec spec = scenario.robot.camera.value_or(CameraSpec{});
  const World world = build_world(scenario, 1, brief_agent(scenario, 1));
  const Transform pose =
      world.scripted("target").world_from_body(Time{}) * Transform({6, 0}, {-1, 0});
  Camera camera(spec, 1);
  PatchFinder finder(*brief_agent(scenario, 1).first_view, spec);
  for ([[maybe_unused]] auto iteration : state) {
    if (finder.find(*camera.capture(world, pose, Time{}), false).empty()) {
      state.SkipWithError("the poster is not in view");
    }
  }
  state.counters["pixels"] = {static_cast<double>(columns * rows),
                              benchmark::Counter::kIsIterationInvariantRate};
}
BENCHMARK(camera_frame)->Arg(80)->Arg(160)->Arg(320)->Arg(640)->Unit(benchmark::kMicrosecond);

double children_cpu_seconds() {
  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

/// Both sides are whole processes, in CPU time, and take turns.
void showcase_against_baseline(benchmark::State& state) {
  constexpr double kBaselineSeconds = 600;
  double baseline = 0;
  double ours = 0;
  double simulated = 0;
  for (int seed = 1; [[maybe_unused]] auto iteration : state) {
    const double start = children_cpu_seconds();
    run_program({FUSELOOP_BASELINE, fmt::to_string(kBaselineSeconds)});
    const double middle = children_cpu_seconds();
    const Finished run =
        run_fuseloop({"run", kShowcase, "--json", "--seed", fmt::to_string(seed++)});
    const double cost = children_cpu_seconds() - middle;
    baseline += middle - start;
    ours += cost;
    simulated += Json::parse(run.out)["sim_time"].get<double>();
    state.SetIterationTime(cost);
  }
  const double baseline_speed =
      kBaselineSeconds * static_cast<double>(state.iterations()) / baseline;
  state.counters["baseline_speed"] = baseline_speed;
  state.counters["speed"] = simulated / ours;
  state.counters["ratio"] = simulated / ours / baseline_speed;
}
BENCHMARK(showcase_against_baseline)
    ->Iterations(20)
    ->UseManualTime()
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace fuseloop::test
