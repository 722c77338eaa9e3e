#include "sim/world/world.hpp"

namespace fuseloop {

Transform Body::world_from_body(Time time) const {
  const Pose pose = path.moves() ? path.at(to_seconds(time)) : path.stops.front().pose;
  return pose.heading == 0 ? Transform(pose.position, {1, 0}) : Transform(pose);
}

double Body::radius() const {
  const Box bounds = tree->bounds();
  return norm(bounds.centre()) + norm(bounds.size()) / 2;
}

World::World(std::vector<Body> bodies) : bodies_(std::move(bodies)), swept_bounds_(bodies_.size()) {
  for (std::size_t index = 0; index < bodies_.size(); ++index) {
    paths_speed_ = std::max(paths_speed_, note_path(index));
    if (bodies_[index].scripted) {
      scripted_.emplace(bodies_[index].names.front(), index);
    }
  }
}

const std::string& World::name_of(SolidId id) const { return bodies_[id.body].names[owner_of(id)]; }

void World::move(const std::string& name, Pose to, Time now, Time duration) {
  const std::size_t index = scripted_.at(name);
  Body& body = bodies_[index];
  Pose from = body.path.at(to_seconds(now));
  if (std::isnan(to.heading)) {
    to.heading = from.heading;
  }
  from.heading = to.heading - wrap_angle(to.heading - from.heading);
  body.path = {.stops = {{to_seconds(now + duration), to}}};
  if (duration > Time{}) {
    body.path.stops.insert(body.path.stops.begin(), {to_seconds(now), from});
  }
  moves_speed_ = std::max(now < moves_end_ ? moves_speed_ : 0, note_path(index));
  moves_end_ = std::max(moves_end_, now + duration);
}

std::vector<SolidId> World::solids_at(Vec2 point, Time time) const {
  std::vector<SolidId> found;
  for_bodies([&](const Box& swept) { return swept.contains(point); },
             [&](std::uint32_t index, const Body& body) {
               const Vec2 local = body.world_from_body(time).to_local(point);
               for (const std::uint32_t solid : body.tree->solids_at(local)) {
                 found.push_back({index, solid});
               }
             });
  return found;
}

std::optional<SolidId> World::solid_at(Vec2 point, Time time) const {
  const std::vector<SolidId> found = solids_at(point, time);
  return found.empty() ? std::nullopt : std::optional(found.front());
}

double World::note_path(std::size_t index) {
  const Body& body = bodies_[index];
  if (body.tree->nodes().empty()) {
    return 0;
  }
  Box stops;
  for (const TimedPath::Stop& stop : body.path.stops) {
    stops = stops.joined(stop.pose.position);
  }
  constexpr double kRounding = 1e-6;
  swept_bounds_[index] = stops.grown(body.radius() + kRounding);
  return body.path.top_speed(body.radius());
}

}  // namespace fuseloop
