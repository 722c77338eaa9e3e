#include "sim/scenario/world_model.hpp"

#include <mutex>
#include <set>

namespace fuseloop {
namespace {

std::shared_ptr<const ShapeTree> indexed(Shapes shapes) {
  return std::make_shared<const ShapeTree>(std::move(shapes));
}

/// Four solids, so that running into a corner is two collisions.
Body arena_walls(const Box& arena) {
  Shapes walls;
  const auto corners = arena.corners();
  for (std::size_t i = 0; i < corners.size(); ++i) {
    walls.add_wall(std::array{corners[i], corners[(i + 1) % corners.size()]});
  }
  const Look look{.height = 2.5, .colours = {{172, 170, 164}}};
  return {.names = {"the arena's wall"}, .tree = indexed(std::move(walls)), .looks = {look}};
}

}  // namespace

/// A replay runs many simulations of one seed, and a scatter can take hundreds of megabytes.
struct WorldModel::LastDraw {
  std::mutex mutex;
  std::uint64_t seed = 0;
  std::vector<Vec2> keep_clear;
  std::map<std::size_t, std::weak_ptr<const ShapeTree>> trees;  // By body.
};

void WorldModel::prepare(std::span<const std::string> scripted) {
  last_draw_ = std::make_shared<LastDraw>();
  const std::set<std::string_view> named_by_events(scripted.begin(), scripted.end());
  std::vector<std::string> still_names;
  std::vector<Look> still_looks;
  Shapes still;
  for (std::size_t index = 0; index < obstacles.size(); ++index) {
    const Obstacle& obstacle = obstacles[index];
    Body body{{obstacle.name},
              nullptr,
              obstacle.path,
              obstacle.hidden,
              named_by_events.contains(obstacle.name),
              {obstacle.look},
              obstacle.pushes};
    if (const auto* map = std::get_if<LoadedMap>(&obstacle.form)) {
      body.tree = map->outline;
    } else if (std::holds_alternative<Scatter>(obstacle.form)) {
      scatters_.emplace_back(bodies_.size(), index);
    } else if (body.path.moves() || body.hidden || body.scripted) {
      body.tree = indexed(std::get<Shapes>(obstacle.form));
    } else {
      still.add_shapes(std::get<Shapes>(obstacle.form), body.path.at(0),
                       static_cast<std::uint32_t>(still_names.size()));
      still_names.push_back(obstacle.name);
      still_looks.push_back(obstacle.look);
      continue;
    }
    bodies_.push_back(std::move(body));
  }
  if (!still_names.empty()) {
    bodies_.push_back({.names = std::move(still_names),
                       .tree = indexed(std::move(still)),
                       .looks = std::move(still_looks)});
  }
  if (arena) {
    bodies_.push_back(arena_walls(*arena));
  }
}

World WorldModel::make_world(std::uint64_t seed, std::span<const Vec2> keep_clear) const {
  if (scatters_.empty()) {
    return World(bodies_);
  }
  LastDraw& last = *last_draw_;
  const std::scoped_lock lock(last.mutex);
  if (last.seed != seed || !std::ranges::equal(last.keep_clear, keep_clear)) {
    last.seed = seed;
    last.keep_clear.assign(keep_clear.begin(), keep_clear.end());
    last.trees.clear();
  }
  std::vector<Body> bodies = bodies_;
  for (const auto& [body, index] : scatters_) {
    bodies[body].tree = last.trees[body].lock();
    if (!bodies[body].tree) {
      const Obstacle& obstacle = obstacles[index];
      const RandomStream random(seed, "obstacles." + obstacle.name);
      bodies[body].tree = indexed(std::get<Scatter>(obstacle.form).draw(random, keep_clear));
      last.trees[body] = bodies[body].tree;
    }
  }
  return World(std::move(bodies));
}

}  // namespace fuseloop
