// What a sweep adds to its runs, through the program as users call it.
#include <benchmark/benchmark.h>
#include <fmt/format.h>
#include <unistd.h>

#include "sim/config/output.hpp"
#include "sim/run/run.hpp"
#include "sim/scenario/loader.hpp"
#include "tests/support/process.hpp"

namespace fuseloop::test {
namespace {

constexpr const char* kSweptWorkload = FUSELOOP_SOURCE_DIR "/tests/bench/workloads/wander.toml";

std::filesystem::path bench_folder(std::string_view name) {
  return std::filesystem::temp_directory_path() / fmt::format("fuseloop-{}-{}", name, getpid());
}

Finished timed_sweep(const std::string& scenario, std::vector<std::string> arguments) {
  const std::filesystem::path out = bench_folder("sweep");
  arguments.insert(arguments.begin(), {"sweep", scenario, "--out", out});
  Finished run = run_fuseloop(arguments);
  remove_all(out);
  if (run.exit_code != 0) {
    throw std::runtime_error(run.err);
  }
  return run;
}

void sweep_on_two_workers(benchmark::State& state) {
  const auto seconds_with = [](const char* jobs) {
    return timed_sweep(kSweptWorkload,
                       {"--set=duration=300", "--vary=task.speed=0.5,1", "--seeds=100", jobs})
        .seconds;
  };
  double one = 0;
  double two = 0;
  for ([[maybe_unused]] auto iteration : state) {
    one += seconds_with("--jobs=1");
    const double seconds = seconds_with("--jobs=2");
    two += seconds;
    state.SetIterationTime(seconds);
  }
  state.counters["speed_up"] = one / two;
}
BENCHMARK(sweep_on_two_workers)->Iterations(3)->UseManualTime()->Unit(benchmark::kMillisecond);

/// One worker against a bare loop over as many runs. The overhead includes checking and freezing
/// the points, the store, the statistics and the tables.
void sweep_overhead(benchmark::State& state) {
  const std::int64_t points = state.range(0);
  const std::int64_t seeds = state.range(1);
  const Scenario scenario =
      ScenarioLoader().load(FUSELOOP_SOURCE_DIR "/scenarios/starter.toml",
                            std::vector<std::string>{"duration=0.1", "expect=[]"});
  for ([[maybe_unused]] auto iteration : state) {
    double bare = 0;
    for (std::uint64_t seed = 0; std::cmp_less(seed, points * seeds); ++seed) {
      bare += run_scenario(scenario, seed).wall_time;
    }
    const Finished run = timed_sweep(
        "starter",
        {"--set=duration=0.1", "--set=expect=[]", "--jobs=1",
         fmt::format("--vary=task.speed=0.5:{}:1e-5", 0.5 + 1e-5 * static_cast<double>(points - 1)),
         fmt::format("--seeds={}", seeds)});
    state.SetIterationTime(run.seconds);
    state.counters["overhead_ms"] =
        1e3 * (run.seconds - bare) / static_cast<double>(points * seeds);
    state.counters["peak_MB"] = run.peak_megabytes;
  }
}
BENCHMARK(sweep_overhead)
    ->ArgNames({"points", "seeds"})
    ->Args({10, 1000})
    ->Args({10, 10'000})
    ->Args({1, 100'000})
    ->Args({10'000, 1})
    ->Iterations(1)
    ->UseManualTime()
    ->Unit(benchmark::kMillisecond);

/// A hall of 4 million cells with a pillar every 2 m.
std::string write_large_map(const std::filesystem::path& folder) {
  constexpr int kCells = 2000;
  std::string image = fmt::format("P5 {0} {0} 255\n", kCells);
  for (int cell = 0; cell < kCells * kCells; ++cell) {
    image += cell / kCells % 40 < 4 && cell % 40 < 4 ? '\0' : '\xfe';
  }
  create_directories(folder);
  write_file(folder / "hall.pgm", image);
  write_file(folder / "hall.yaml",
             "image: hall.pgm\nresolution: 0.05\norigin: [0, 0, 0]\nnegate: 0\n"
             "occupied_thresh: 0.65\nfree_thresh: 0.2\n");
  write_file(folder / "hall.toml", R"(format = 1
    duration = 0.1
    obstacles.hall = {type = "ros_map", file = "hall.yaml"}
    robot = {start = [51, 51], length = 0.5}
    task.type = "wander")");
  return folder / "hall.toml";
}

/// The first run pays for the map and the experts' tables. Further points and seeds must not.
void sweep_shares_map_and_tables(benchmark::State& state) {
  const std::filesystem::path folder = bench_folder("map");
  const std::string scenario = write_large_map(folder);
  for ([[maybe_unused]] auto iteration : state) {
    const double first = timed_sweep(scenario, {"--seeds=1"}).seconds;
    const double many =
        timed_sweep(scenario, {"--vary=task.speed=0.1:1:0.1", "--seeds=500", "--jobs=1"}).seconds;
    state.SetIterationTime(many);
    state.counters["first_run_ms"] = 1e3 * first;
    state.counters["further_run_ms"] = 1e3 * (many - first) / 4999;
  }
  remove_all(folder);
}
BENCHMARK(sweep_shares_map_and_tables)
    ->Iterations(1)
    ->UseManualTime()
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace fuseloop::test
