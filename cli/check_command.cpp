#include <fmt/format.h>

#include "cli/command.hpp"
#include "render/text/style.hpp"
#include "sim/run/run.hpp"
#include "sim/run/simulation.hpp"
#include "sim/trace/json.hpp"

namespace fuseloop {
namespace {

std::size_t solid_count(const Obstacle& obstacle) {
  if (const auto* scatter = std::get_if<Scatter>(&obstacle.form)) {
    return scatter->count;
  }
  const auto* shapes = std::get_if<Shapes>(&obstacle.form);
  return shapes != nullptr ? shapes->solids.size() : 1;
}

std::string obstacle_line(const Obstacle& obstacle) {
  std::string text = fmt::format("{}: {}", printable(obstacle.name), obstacle.type);
  if (const auto* map = std::get_if<LoadedMap>(&obstacle.form)) {
    text += fmt::format(", cells {} occupied, {} free, {} unknown", map->counts.occupied,
                        map->counts.free, map->counts.unknown);
    if (!map->outline->nodes().empty()) {
      const auto [low, high] = map->outline->bounds();
      text +=
          fmt::format(", from [{:.2f}, {:.2f}] to [{:.2f}, {:.2f}]", low.x, low.y, high.x, high.y);
    }
  } else if (solid_count(obstacle) != 1) {
    text += fmt::format(" of {}", solid_count(obstacle));
  }
  return text + (obstacle.path.moves() ? ", moving" : "") + (obstacle.hidden ? ", hidden" : "");
}

std::string overview_text(const Scenario& scenario, const Simulation& simulation,
                          const Style& style) {
  const CarSpec& car = scenario.robot.car;
  const RangerSpec& rangers = scenario.robot.rangers;
  const auto& arena = scenario.world.arena;
  std::string text =
      fmt::format("{}: {}\n", style.bold(printable(scenario.name)), style.good("valid"));
  const auto line = [&](std::string_view label, const std::string& content) {
    text += fmt::format("  {:<10}{}\n", label, content);
  };
  line("world", arena ? fmt::format("{:g} x {:g} m, walled", arena->size().x, arena->size().y)
                      : "open ground");
  for (const Obstacle& obstacle : scenario.world.obstacles) {
    line("obstacle", obstacle_line(obstacle));
  }
  if (scenario.target) {
    line("target", printable(scenario.target->name));
  }
  line("robot", fmt::format("{:.3g} x {:.3g} m, up to {:g} m/s, turning radius {:.3g} m",
                            car.length, car.width, car.max_speed, car.turning_radius()));
  if (const auto& camera = scenario.robot.camera) {
    line("camera", fmt::format("{} x {} pixels over {:.4g} deg, at {:g} Hz", camera->columns,
                               camera->rows, camera->fov / kPi * 180, camera->rate));
  }
  line("rangers", fmt::format("{} over {:.4g} deg, to {:g} m, at {:g} Hz", rangers.sectors,
                              rangers.fov / kPi * 180, rangers.max_range, rangers.rate));
  if (const auto& sensor = scenario.robot.landmark_sensor) {
    line("landmarks", fmt::format("{} and {} decoys, seen over {:.4g} deg, to {:g} m, at {:g} Hz",
                                  scenario.layout.landmarks(scenario.seed).size(),
                                  scenario.layout.decoys(scenario.seed).size(),
                                  sensor->fov / kPi * 180, sensor->max_range, sensor->rate));
  }
  for (const Vec2 waypoint : simulation.briefing().mission.waypoints) {
    if (const auto solid = simulation.world().solid_at(waypoint, {})) {
      line("note", fmt::format("the task's [{:g}, {:g}] lies inside {}", waypoint.x, waypoint.y,
                               printable(simulation.world().name_of(*solid))));
    }
  }
  line("run",
       fmt::format("{:g} s, seed {}, events: {}, expectations: {}", to_seconds(scenario.duration),
                   scenario.seed, scenario.events.size(), scenario.expectations.size()));
  return text;
}

Json overview_json(const Scenario& scenario, std::span<const Signal> signals) {
  Json json{{"scenario", scenario.name},
            {"valid", true},
            {"seed", scenario.seed},
            {"obstacles", Json::array()},
            {"maps", Json::object()}};
  for (const Obstacle& obstacle : scenario.world.obstacles) {
    json["obstacles"].push_back(
        {{"name", obstacle.name}, {"type", obstacle.type}, {"solids", solid_count(obstacle)}});
    if (const auto* map = std::get_if<LoadedMap>(&obstacle.form)) {
      const auto& [occupied, free, unknown] = map->counts;
      json["maps"][obstacle.name] = {{"occupied", occupied}, {"free", free}, {"unknown", unknown}};
    }
  }
  for (const Signal& signal : signals) {
    json["signals"].push_back(signal.name);
  }
  return json;
}

class CheckCommand final : public Subcommand {
 public:
  std::string name() const override { return "check"; }
  std::string doc() const override { return "Validate a scenario and describe its world"; }
  std::vector<Argument> arguments() override {
    return input_.with(
        {{"--resolved", "", "Print the scenario with every default filled in", &resolved_},
         {"--signals", "", "List the signals that it publishes", &signals_},
         {"--json", "", "Print one JSON object", &json_}});
  }

  ExitCode run(ScenarioLoader& loader) override {
    const Scenario scenario = input_.load(loader);
    check_scenario(scenario, scenario.seed);
    const Simulation simulation(scenario, scenario.seed);
    if (json_) {
      Json json = overview_json(scenario, simulation.signals());
      if (resolved_) {
        json["resolved"] = scenario.resolved.to_toml();
      }
      print(json_text(json));
    } else if (resolved_) {
      print(scenario.resolved.to_toml());
    } else if (signals_) {
      for (const Signal& signal : simulation.signals()) {
        print(fmt::format("{:<28}{:<7}{}\n", signal.name, signal.unit, signal.doc));
      }
    } else {
      print(overview_text(scenario, simulation, Style::of_standard_output()));
    }
    return ExitCode::ok;
  }

 private:
  ScenarioArguments input_;
  bool resolved_ = false;
  bool signals_ = false;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Subcommand> make_check_command() { return std::make_unique<CheckCommand>(); }

}  // namespace fuseloop
