#pragma once

#include "sim/scenario/obstacle.hpp"
#include "sim/world/world.hpp"

namespace fuseloop {

/// The world as the scenario gives it. What no seed changes is indexed once, and shared by all
/// runs.
class WorldModel {
 public:
  std::optional<Box> arena;
  std::vector<Obstacle> obstacles;  ///< In order of name.

  /// Indexes the obstacles. Those that stand still and that no event names share one tree.
  void prepare(std::span<const std::string> scripted);

  /// Runs of one seed that exist at the same time share their scatters. Throws InputError if a
  /// scatter finds no room.
  World make_world(std::uint64_t seed, std::span<const Vec2> keep_clear) const;

 private:
  struct LastDraw;

  std::vector<Body> bodies_;
  std::vector<std::pair<std::size_t, std::size_t>> scatters_;  // The body, and the obstacle.
  std::shared_ptr<LastDraw> last_draw_;
};

}  // namespace fuseloop
