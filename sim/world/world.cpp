#include "sim/world/world.hpp"

namespace fuseloop {

Transform Body::world_from_body(Time time) const {
  const Pose pose = path.moves() ? path.at(to_seconds(time)) : path.stops.front().pose;
  return pose.heading == 0 ? Transform(pose.position, {1, 0}) : Transform(pose);
}

World::World(std::vector<Body> bodies) : bodies_(std::move(bodies)), swept_bounds_(bodies_.size()) {
  for (std::size_t index = 0; index < bodies_.size(); ++index) {
    note_path(index);
    if (bodies_[index].scripted) {
      scripted_.emplace(bodies_[index].names.front(), index);
    }
  }
}

const std::string& World::name_of(SolidId id) const { return bodies_[id.body].names[owner_of(id)]; }

void World::move(const std::string& name, const Pose& to, Time now, Time duration) {
  const std::size_t index = scripted_.at(name);
  Body& body = bodies_[index];
  TimedPath path{.stops = {{to_seconds(now + duration), to}}};
  if (duration > Time{}) {
    Pose from = body.path.at(to_seconds(now));
    from.heading = to.heading - wrap_angle(to.heading - from.heading);
    path.stops.insert(path.stops.begin(), {to_seconds(now), from});
  }
  body.path = std::move(path);
  note_path(index);
}

std::optional<SolidId> World::solid_at(Vec2 point, Time time) const {
  std::optional<SolidId> found;
  for_bodies(
      [&](const Box& swept) { return !found && swept.contains(point); },
      [&](std::uint32_t index, const Body& body) {
        if (const auto solid = body.tree->solid_at(body.world_from_body(time).to_local(point))) {
          found = {index, *solid};
        }
      });
  return found;
}

void World::note_path(std::size_t index) {
  const Body& body = bodies_[index];
  if (body.tree->nodes().empty()) {
    return;
  }
  const Box bounds = body.tree->bounds();
  const double radius = norm(bounds.centre()) + norm(bounds.size()) / 2;
  top_speed_ = std::max(top_speed_, body.path.top_speed(radius));
  Box stops;
  for (const TimedPath::Stop& stop : body.path.stops) {
    stops = stops.joined(stop.pose.position);
  }
  constexpr double kRounding = 1e-6;
  swept_bounds_[index] = stops.grown(radius + kRounding);
}

}  // namespace fuseloop
