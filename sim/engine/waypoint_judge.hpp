// Which of a mission's waypoints the robot has truly visited, in order. Only the agent can say that
// it has left one behind. From then on, that one is missed as soon as the robot draws away from it.
#pragma once

#include <functional>

#include "fusion/core/mission.hpp"

namespace fuseloop {

class WaypointJudge {
 public:
  /// Gets the waypoint's index in the mission, and the nearest that the robot came to it.
  using MissHandler = std::function<void(std::size_t index, double distance)>;

  /// The mission must have waypoints, and must outlive this.
  WaypointJudge(const Mission& mission, Vec2 start, MissHandler on_miss);

  /// The robot has moved straight to `position`. The agent says that it has `passed` so many.
  void watch(Vec2 position, std::size_t passed);
  void jump_to(Vec2 position) { move_ = {position, position}; }
  /// The run is over, so none of the first `passed` will be visited any more.
  void close(std::size_t passed);

  /// Only the goal is left, and the last move came within its tolerance.
  bool is_at_goal() const { return !has_waypoint_ahead() && is_visited(next_); }
  std::size_t missed() const { return missed_; }

 private:
  Vec2 waypoint(std::size_t number) const {
    return mission_.waypoints[number % mission_.waypoints.size()];
  }
  bool has_waypoint_ahead() const { return mission_.loop || next_ + 1 < mission_.waypoints.size(); }
  double distance_to(std::size_t number) const;
  bool is_visited(std::size_t number) const { return distance_to(number) <= mission_.tolerance; }
  bool is_left_behind(std::size_t passed) const;
  bool is_on_next_leg() const;
  void advance(bool is_missed);

  const Mission& mission_;
  MissHandler on_miss_;
  Segment move_;
  Vec2 leg_start_;
  std::size_t next_ = 0;  // Over all laps.
  double nearest_ = kInfinity;
  std::size_t missed_ = 0;
};

}  // namespace fuseloop
