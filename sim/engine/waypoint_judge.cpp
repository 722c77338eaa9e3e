#include "sim/engine/waypoint_judge.hpp"

namespace fuseloop {
namespace {

double distance_from(const Segment& segment, Vec2 point) {
  return norm(nearest_on_segment(segment.from, segment.to, point) - point);
}

}  // namespace

WaypointJudge::WaypointJudge(const Mission& mission, Vec2 start, MissHandler on_miss)
    : mission_(mission), on_miss_(std::move(on_miss)), move_{start, start}, leg_start_(start) {}

void WaypointJudge::watch(Vec2 position, std::size_t passed) {
  move_ = {move_.to, position};
  // A whole lap may lie within the tolerance.
  for (std::size_t left = mission_.waypoints.size(); left > 0 && has_waypoint_ahead(); --left) {
    nearest_ = std::min(nearest_, distance_to(next_));
    if (is_visited(next_) || (mission_.guide && (next_ < passed || is_on_next_leg()))) {
      advance(false);
    } else if (is_left_behind(passed)) {
      advance(true);
    } else {
      return;
    }
  }
}

void WaypointJudge::close(std::size_t passed) {
  passed = std::min(passed, next_ + mission_.waypoints.size());
  while (!mission_.guide && next_ < passed && has_waypoint_ahead()) {
    advance(!is_visited(next_));
  }
}

double WaypointJudge::distance_to(std::size_t number) const {
  return distance_from(move_, waypoint(number));
}

// The agent acts on a forecast, so it may speak a little before the robot gets there.
bool WaypointJudge::is_left_behind(std::size_t passed) const {
  if (passed <= next_) {
    return false;
  }
  const std::size_t count = mission_.waypoints.size();
  const std::size_t last = std::min(passed, mission_.loop ? next_ + count : count - 1);
  for (std::size_t later = next_ + 1; later <= last; ++later) {
    if (is_visited(later)) {
      return true;
    }
  }
  return norm(move_.to - waypoint(next_)) > norm(move_.from - waypoint(next_));
}

bool WaypointJudge::is_on_next_leg() const {
  constexpr double kRounding = 1e-6;  // A line may double back on itself.
  return distance_from({waypoint(next_), waypoint(next_ + 1)}, move_.to) + kRounding <
         distance_from({leg_start_, waypoint(next_)}, move_.to);
}

void WaypointJudge::advance(bool is_missed) {
  if (is_missed) {
    ++missed_;
    on_miss_(next_ % mission_.waypoints.size(), std::min(nearest_, distance_to(next_)));
  }
  leg_start_ = waypoint(next_++);
  nearest_ = kInfinity;
}

}  // namespace fuseloop
