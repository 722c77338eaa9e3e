#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include "render/scene/world_view.hpp"
#include "sim/playback/playback.hpp"
#include "sim/scenario/loader.hpp"
#include "tests/support/process.hpp"

namespace fuseloop::test {
namespace {

constexpr const char* kWanderFile = FUSELOOP_SOURCE_DIR "/tests/bench/workloads/wander.toml";
constexpr const char* kBasementFile = FUSELOOP_SOURCE_DIR "/tests/bench/workloads/basement.toml";
constexpr const char* kClutterFile = FUSELOOP_SOURCE_DIR "/tests/bench/workloads/clutter.toml";

/// The real window at its default size, with software rendering. It shows at most 60 a second.
void watch_under_xvfb(benchmark::State& state, std::vector<std::string> words) {
  words.insert(words.begin(),
               {"xvfb-run", "-a", "-s", "-screen 0 1280x800x24", FUSELOOP_PROGRAM, "view"});
  for ([[maybe_unused]] auto iteration : state) {
    const Finished run = run_program(words);
    // Some versions of xvfb-run join the two streams.
    const std::string text = run.err + run.out;
    const std::size_t comma = text.find("a second, ");
    if (comma == std::string::npos) {
      state.SkipWithError(text.c_str());
      return;
    }
    state.SetIterationTime(run.seconds);
    state.counters["frames_a_second"] = std::stod(text.substr(text.rfind('\n', comma) + 1));
    state.counters["cpu_ms_a_frame"] = std::stod(text.substr(comma + 10));
    state.counters["peak_MB"] = run.peak_megabytes;
  }
}
BENCHMARK_CAPTURE(watch_under_xvfb, showcase, {"showcase", "--at", "20", "--until", "40"})
    ->Iterations(1)
    ->UseManualTime();
BENCHMARK_CAPTURE(watch_under_xvfb, end_of_an_hour,
                  {kWanderFile, "--at", "3590", "--until", "3600"})
    ->Iterations(1)
    ->UseManualTime();

void watch_largest_map(benchmark::State& state) {
  const char* data = std::getenv("FUSELOOP_DATA");
  if (data == nullptr) {
    state.SkipWithError("FUSELOOP_DATA is not set");
    return;
  }
  const std::string map = fmt::format(
      R"(obstacles.map={{type="ros_map", file="{}/maps/mit_stata_basement/stata_basement.yaml"}})",
      data);
  watch_under_xvfb(state, {kBasementFile, "--set", map, "--at", "20", "--until", "40"});
}
BENCHMARK(watch_largest_map)->Iterations(1)->UseManualTime();

/// Processor time, from a seek to a picture that has all the robot's thoughts. Between seeks, the
/// playback has the spare time that a viewer would give it.
void seek_in_ten_minutes(benchmark::State& state, const char* file) {
  Playback playback(ScenarioLoader().load(file, std::vector<std::string>{"duration=600"}));
  playback.finish();
  const History& history = playback.history();
  const Scenery scenery(history);
  double share = 0;
  double worst = 0;
  for ([[maybe_unused]] auto iteration : state) {
    playback.prepare(RunSource::kNoDeadline);
    share = std::fmod(share + 0.618, 1);
    const Time time = to_time(share * to_seconds(history.end()));
    const std::clock_t started = std::clock();
    Canvas canvas({1280, 800});
    WorldView{history, scenery, history.at(time), &playback.moment_at(time)}.draw(
        canvas, Lens::showing(scenery.extent(), canvas.bounds()));
    const double spent = static_cast<double>(std::clock() - started) / CLOCKS_PER_SEC;
    state.SetIterationTime(spent);
    worst = std::max(worst, spent);
  }
  state.counters["worst_ms"] = 1e3 * worst;
  state.counters["run_seconds"] = to_seconds(history.end());
}
BENCHMARK_CAPTURE(seek_in_ten_minutes, wander, kWanderFile)
    ->Iterations(12)
    ->UseManualTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(seek_in_ten_minutes, clutter, kClutterFile)
    ->Iterations(12)
    ->UseManualTime()
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace fuseloop::test
