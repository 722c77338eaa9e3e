#include "sim/playback/playback.hpp"

#include "render/scene/stencil.hpp"
#include "sim/run/run.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/runs.hpp"

namespace fuseloop::test {
namespace {

using namespace std::chrono_literals;

TEST_CASE("a moment is the same by whatever way it is reached, and looking changes no digest") {
  const Scenario scenario =
      ScenarioLoader().load("showcase", std::vector<std::string>{"duration=24"});
  Playback playback(scenario);
  const Moment first = playback.moment_at(14s, Grids::all);
  REQUIRE(playback.prepare(RunSource::kNoDeadline));
  for (const Time time : {20s, 3s, 23s, 14s}) {
    CHECK(playback.moment_at(time).sample.time == time);
  }
  CHECK(playback.moment(Grids::quick).so_far.digest == first.so_far.digest);
  CHECK(playback.moment(Grids::quick).grid("opinion.product")->values ==
        first.grid("opinion.product")->values);
  CHECK(playback.moment(Grids::quick).grid("localizer.log_posterior") == nullptr);
  CHECK(playback.moment(Grids::all).grid("localizer.log_posterior") != nullptr);
  CHECK(playback.moment_at(1h).so_far.digest == run_scenario(scenario, scenario.seed).digest);
}

TEST_CASE("a full history thins out evenly, and keeps its ends and the closest call") {
  History history(100 * (sizeof(Sample) + sizeof(double)));
  history.name_signals(std::vector<Signal>{{"truth.clearance", "", "", {}}});
  for (int cycle = 0; cycle < 10'000; ++cycle) {
    history.add(Sample{cycle * 1s, {cycle == 7777 ? 0.1 : 1}, {}, {}});
  }
  const auto samples = history.samples();
  REQUIRE(samples.size() > 50);
  CHECK(samples.size() <= 102);
  CHECK(history.end() == 9999s);
  CHECK(history.closest_call() == 7777s);
  for (std::size_t index = 0; index + 1 < samples.size(); ++index) {
    CHECK(samples[index].time == static_cast<int>(index) * samples[1].time);
  }
}

TEST_CASE("a tape wishes for each command from its time on") {
  const Recording run = record(R"(
    duration = 3
    task = { type = "tape", commands = [[1, 0.5, 0.1], [2, -0.25, 0]] })");
  CHECK(run.at("command.desired_speed", 0.95) == 0);
  CHECK(run.at("command.desired_speed", 1) == 0.5);
  CHECK(run.at("command.desired_steering", 1.95) == 0.1);
  CHECK(run.last("command.desired_speed") == -0.25);
  CHECK_THROWS(scenario_from(R"(task = { type = "tape", commands = [[2, 1, 0], [1, 1, 0]] })"));
}

TEST_CASE("a stencil fills what its edges enclose, but not a hole") {
  std::vector<Segment> edges = edges_of(corners_of({{-5, 1}, {8, 9}}));
  std::ranges::copy(edges_of(corners_of({{3, 3}, {5, 6}})), std::back_inserter(edges));
  const Ink ink{1, 2, 3};
  Stencil stencil({{0, 0}, {10, 10}}, 10);
  stencil.add(edges);
  Canvas canvas({10, 10});
  stencil.print(ink).draw(canvas, std::identity{});
  CHECK(std::ranges::count(std::get<Canvas::Picture>(canvas.items[0]).raster->pixels, ink) ==
        8 * 8 - 2 * 3);
}

}  // namespace
}  // namespace fuseloop::test
