#pragma once

#include <optional>
#include <vector>

#include "fusion/core/geometry.hpp"

namespace fuseloop {

struct Goal {
  Vec2 at;
  double tolerance = 0;
};

/// What the robot is asked to do, in the world frame. The agent is told it, and is judged by it.
struct Mission {
  std::vector<Vec2> waypoints;  ///< To be visited in order. The last is the goal, unless it loops.
  double tolerance = 0;         ///< How near the robot's origin must come to each.
  bool loop = false;
  bool guide = false;  ///< The waypoints mark a line to follow, and only the goal needs a visit.
  bool stop = true;    ///< The goal counts only once the robot is at rest.
  /// In a pursuit, how far from the target the camera is to stop. The waypoints are then a patrol.
  std::optional<double> stand_off;

  std::optional<Goal> goal() const {
    if (waypoints.empty() || loop) {
      return std::nullopt;
    }
    return Goal{waypoints.back(), tolerance};
  }
  bool has_end() const { return goal() || stand_off; }
};

}  // namespace fuseloop
