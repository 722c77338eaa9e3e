#include "tests/support/episodes.hpp"

#include <fmt/format.h>

#include "sim/run/run.hpp"
#include "sim/run/simulation.hpp"
#include "tests/support/runs.hpp"

namespace fuseloop::test {
namespace {

/// Draws in the order of the calls, which the arguments of one call would not.
class EpisodeWriter {
 public:
  explicit EpisodeWriter(std::uint64_t number) : random_(number, "episode") {}

  double draw(double low, double high) { return random_.uniform(low, high); }
  void line(const std::string& content) { text_ += content + "\n"; }
  double key(std::string_view name, double low, double high) {
    const double value = std::round(1000 * draw(low, high)) / 1000;
    line(fmt::format("{} = {}", name, value));
    return value;
  }
  void scatter(std::string_view name, double most, const std::string& form) {
    line(fmt::format("[obstacles.{}]\ntype = 'scatter'\ncount = {:.0f}\nrotate = true\n{}", name,
                     draw(0, most), form));
  }
  const std::string& text() const { return text_; }

 private:
  RandomStream random_;
  std::string text_;
};

bool disc_can_pass(const World& world, const Box& arena, Vec2 from, Vec2 to, double radius) {
  const double cell = radius / 3;
  const int side = 1 + static_cast<int>(arena.size().x / cell);
  const auto index_of = [&](Vec2 point) {
    return static_cast<std::size_t>(std::lrint(point.y / cell) * side + std::lrint(point.x / cell));
  };
  std::vector<bool> reached(static_cast<std::size_t>((side + 1) * (side + 1)));
  for (std::vector<Vec2> open{from}; !open.empty();) {
    const Vec2 place = open.back();
    open.pop_back();
    if (reached[index_of(place)]) {
      continue;
    }
    reached[index_of(place)] = true;
    bool free = true;
    world.search(Transform(place, {1, 0}), Box{{0, 0}, {0, 0}}, {}, radius,
                 [&](std::uint32_t, const Piece&, double) { free = false; });
    if (free && norm(place - to) < cell) {
      return true;
    }
    if (free) {
      for (const Vec2 step : {Vec2{-cell, 0}, Vec2{0, -cell}, Vec2{0, cell}, Vec2{cell, 0}}) {
        open.push_back(place + step);
      }
    }
  }
  return false;
}

}  // namespace

std::string episode_text(std::uint64_t number) {
  EpisodeWriter writer(number);
  writer.line(fmt::format("format = 1\nseed = {}\nduration = 240\n[robot]", number));
  const double length = writer.key("length", 0.4, 2);
  const double side = 16 * length;
  writer.key("width", 0.5 * length, 0.8 * length);
  writer.key("wheelbase", 0.55 * length, 0.75 * length);
  writer.key("max_speed", 0.5, 3);
  writer.key("max_steering", 0.45, 0.8);
  writer.key("max_acceleration", 0.5, 3);
  writer.key("max_braking", 1, 4);
  writer.key("max_steering_rate", 0.8, 4);
  writer.key("command_latency", 0, 0.2);
  const double start_y = writer.draw(0.2, 0.8) * side;
  writer.line(fmt::format("start = [{}, {}, {}]", 0.16 * side, start_y, writer.draw(-kPi, kPi)));

  writer.line("[sensors.rangers]");
  writer.key("rate", 8, 20);
  writer.key("latency", 0, 0.2);
  writer.key("dropout", 0, 0.1);
  writer.key("max_range", 5, 15);
  writer.key("noise", 0, 0.02);
  writer.line("[sensors.odometry]");
  writer.key("latency", 0, 0.2);
  writer.key("dropout", 0, 0.1);

  writer.line(fmt::format("[world]\nsize = [{0}, {0}]", side));
  writer.line(fmt::format("[task]\ntype = 'goal'\nat = [{}, {}]\ntolerance = {}", 0.85 * side,
                          writer.draw(0.2, 0.8) * side, std::max(0.5, length)));
  writer.scatter("boxes", 16,
                 fmt::format("size = [{}, {}]", writer.draw(0.3, 2) * length, 0.8 * length));
  writer.scatter("discs", 16, fmt::format("radius = {}", writer.draw(0.1, 0.7) * length));
  writer.scatter("posts", 12, "radius = 0.01");
  writer.scatter("walls", 5, fmt::format("size = [{}, 0.02]", writer.draw(2, 6) * length));
  return writer.text();
}

Episode run_episode(std::uint64_t number) {
  const Scenario scenario = scenario_from(episode_text(number));
  const Vec2 goal = scenario.mission.waypoints.back();
  const double radius = norm(scenario.robot.car.footprint().size()) / 2;
  return {run_scenario(scenario, number),
          disc_can_pass(Simulation(scenario, number).world(), scenario.world.arena.value_or(Box{}),
                        scenario.start.position, goal, radius)};
}

}  // namespace fuseloop::test
