// Whole runs of the program, each kind at a usual size and at a large one.
#include <benchmark/benchmark.h>
#include <fmt/format.h>
#include <unistd.h>

#include "fusion/core/geometry.hpp"
#include "fusion/core/random.hpp"
#include "sim/trace/json.hpp"
#include "tests/support/process.hpp"

namespace fuseloop::test {
namespace {

std::string workload(std::string_view name) {
  return fmt::format(FUSELOOP_SOURCE_DIR "/tests/bench/workloads/{}.toml", name);
}

/// Over as many seeds as there are iterations.
void at_scale(benchmark::State& state, const std::vector<std::string>& arguments) {
  const std::filesystem::path folder =
      std::filesystem::temp_directory_path() / fmt::format("fuseloop-scale-{}", getpid());
  double simulated = 0;
  double seconds = 0;
  int seed = 0;
  for ([[maybe_unused]] auto iteration : state) {
    std::vector<std::string> words{"run", "--json", fmt::format("--seed={}", ++seed)};
    words.insert(words.end(), arguments.begin(), arguments.end());
    create_directories(folder);
    const Finished run = run_fuseloop(words, folder);
    remove_all(folder);
    simulated += Json::parse(run.out)["sim_time"].get<double>();
    seconds += run.seconds;
    state.SetIterationTime(run.seconds);
    state.counters["peak_MB"] = run.peak_megabytes;
  }
  state.counters["speed"] = simulated / seconds;
}

/// A wanderer among people who each walk to and fro, with 60 square metres for each.
std::vector<std::string> among_walkers(int count) {
  const double side = std::sqrt(60.0 * count);
  std::vector<std::string> arguments{workload("wander"), "--set=duration=300",
                                     "--set=obstacles.field.count=0",
                                     fmt::format("--set=world.size=[{0}, {0}]", side + 3),
                                     fmt::format("--set=robot.start=[{}, 2, 1.6]", side + 1.5)};
  RandomStream random(1, "walkers");
  for (int walker = 0; walker < count; ++walker) {
    const Vec2 from{random.uniform(0, side), random.uniform(0, side)};
    const Vec2 to = from + 10 * direction(random.uniform(-kPi, kPi));
    arguments.push_back(
        fmt::format("--set=obstacles.walker{0}={{type='disc', radius=0.25, loop=true, "
                    "path=[[0, {1}, {2}], [9, {3}, {4}], [18, {1}, {2}]]}}",
                    walker, from.x, from.y, to.x, to.y));
  }
  return arguments;
}

void three_seeds(benchmark::internal::Benchmark* benchmark) {
  benchmark->Iterations(3)->UseManualTime()->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(at_scale, hour_with_out, {workload("wander"), "--out=run"})->Apply(three_seeds);
BENCHMARK_CAPTURE(at_scale, ten_hours_with_out,
                  {workload("wander"), "--out=run", "--set=duration=36000"})
    ->Apply(three_seeds);
BENCHMARK_CAPTURE(at_scale, goal_in_field, {"field"})->Apply(three_seeds);
BENCHMARK_CAPTURE(at_scale, goal_far_away, {workload("long_way")})->Apply(three_seeds);
BENCHMARK_CAPTURE(at_scale, goal_in_building, {"building"})->Apply(three_seeds);
BENCHMARK_CAPTURE(at_scale, ten_walkers, among_walkers(10))->Apply(three_seeds);
BENCHMARK_CAPTURE(at_scale, thousand_walkers, among_walkers(1000))->Apply(three_seeds);
BENCHMARK_CAPTURE(at_scale, fifty_landmarks, {workload("clutter")})->Apply(three_seeds);
BENCHMARK_CAPTURE(at_scale, thousand_landmarks, {workload("clutter"), "--set=landmarks.count=1000"})
    ->Apply(three_seeds);
BENCHMARK_CAPTURE(at_scale, eight_sectors, {workload("wander"), "--set=duration=600"})
    ->Apply(three_seeds);
BENCHMARK_CAPTURE(at_scale, sixty_four_sectors,
                  {workload("wander"), "--set=duration=600", "--set=sensors.rangers.sectors=64"})
    ->Apply(three_seeds);
BENCHMARK_CAPTURE(at_scale, small_camera, {"showcase"})->Apply(three_seeds);
BENCHMARK_CAPTURE(at_scale, full_hd_camera,
                  {"showcase", "--set=sensors.camera.resolution=[1920, 1080]"})
    ->Apply(three_seeds);

}  // namespace
}  // namespace fuseloop::test
