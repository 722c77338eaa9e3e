#include "sim/engine/setup.hpp"

#include <fmt/format.h>

#include "sim/camera/camera.hpp"
#include "sim/config/input_error.hpp"
#include "sim/robot/contacts.hpp"

namespace fuseloop {
namespace {

struct Landing {
  Pose pose;
  Time time;
  const std::string& place;
};

bool has_room(const World& world, const Pose& pose, const CarSpec& car, Time time) {
  const Transform world_from_robot(pose);
  bool free = !world.solid_at(pose.position, time);
  if (free) {
    world.search(world_from_robot, car.footprint(), time, car.width,
                 [&](std::uint32_t, const Piece&, double) { free = false; });
  }
  return free;
}

/// A map's coordinates are hard to tell from its image. This looks on ever wider rings.
std::string advice_on_map(const Landing& landing, const Box& map, const CarSpec& car,
                          const World& world) {
  constexpr int kPlacesOnRing = 200;
  constexpr double kWidening = 1.03;
  double radius = car.width / 2;
  while (radius < norm(map.size())) {
    for (int i = 0; i < kPlacesOnRing; ++i) {
      const Vec2 exact = landing.pose.position + radius * direction(2 * kPi * i / kPlacesOnRing);
      const Vec2 place = 0.01 * Vec2{std::round(100 * exact.x), std::round(100 * exact.y)};
      if (map.contains(place) &&
          has_room(world, {place, landing.pose.heading}, car, landing.time)) {
        return fmt::format("; there is room at [{:.2f}, {:.2f}]", place.x, place.y);
      }
    }
    radius *= kWidening;
  }
  return "";
}

void refuse_blocked(const Landing& landing, const Scenario& scenario, const World& world) {
  const Transform world_from_robot(landing.pose);
  const Box footprint = scenario.robot.car.footprint();
  const Vec2 centre = world_from_robot * footprint.centre();
  if (scenario.world.arena && !scenario.world.arena->contains(centre)) {
    const Vec2 size = scenario.world.arena->size();
    throw InputError(fmt::format("{}: lies outside the arena, which runs from [0, 0] to [{}, {}]",
                                 landing.place, size.x, size.y));
  }

  const auto refuse = [&](SolidId solid) {
    const std::string& name = world.name_of(solid);
    const auto obstacle = std::ranges::find(scenario.world.obstacles, name, &Obstacle::name);
    const auto* map = obstacle == scenario.world.obstacles.end()
                          ? nullptr
                          : std::get_if<LoadedMap>(&obstacle->form);
    throw InputError(fmt::format(
        "{}: the robot's body would overlap {}{}", landing.place, name,
        map != nullptr ? advice_on_map(landing, map->outline->bounds(), scenario.robot.car, world)
                       : ""));
  };
  world.search(
      world_from_robot, footprint, landing.time, Contacts::kTouchingGap,
      [&](std::uint32_t body, const Piece& piece, double) { refuse({body, piece.solid}); });
  if (const auto solid = world.solid_at(centre, landing.time)) {
    refuse(*solid);
  }
}

/// Obstacles keep to their script whatever the robot does, so a copy of the world shows where each
/// will be.
void refuse_blocked_teleports(const Scenario& scenario, World world) {
  for (const ScriptEvent& event : in_order_of_time(scenario.events)) {
    event.apply_to(world);
    if (const auto* teleport = std::get_if<ScriptEvent::Teleport>(&event.action)) {
      refuse_blocked({teleport->to, event.at, teleport->place}, scenario, world);
    }
  }
}

/// What the robot is shown of its target. Null without one.
std::shared_ptr<const FirstView> first_view_of(const Scenario& scenario, std::uint64_t seed) {
  if (!scenario.target || !scenario.robot.camera) {
    return nullptr;
  }
  const Piece& face = std::get<Shapes>(scenario.target->form).pieces.front();
  return std::make_shared<const FirstView>(take_first_view(
      *scenario.robot.camera, scenario.target->look, norm(face.to - face.from), seed));
}

}  // namespace

Briefing brief_agent(const Scenario& scenario, std::uint64_t seed) {
  return scenario.briefing(seed, scenario.layout.landmarks(seed), first_view_of(scenario, seed));
}

World build_world(const Scenario& scenario, std::uint64_t seed, const Briefing& briefing) {
  std::vector<Vec2> keep_clear = briefing.mission.waypoints;
  keep_clear.insert(keep_clear.end(), scenario.keep_clear.begin(), scenario.keep_clear.end());
  keep_clear.push_back(scenario.start.position);
  for (const ScriptEvent& event : scenario.events) {
    if (const auto* teleport = std::get_if<ScriptEvent::Teleport>(&event.action)) {
      keep_clear.push_back(teleport->to.position);
    }
  }
  World world = scenario.world.make_world(seed, keep_clear);
  refuse_blocked({scenario.start, Time{}, scenario.start_place}, scenario, world);
  refuse_blocked_teleports(scenario, world);
  world.landmarks = briefing.landmarks;  // The survey is exact.
  world.decoys = scenario.layout.decoys(seed);
  return world;
}

}  // namespace fuseloop
