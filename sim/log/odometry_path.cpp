#include "sim/log/odometry_path.hpp"

namespace fuseloop {

// A turn bends and shortens any velocity as it does a forward one.
Pose Twist::motion(Time duration) const {
  const Pose unit = along_arc(to_seconds(duration), yaw_rate * to_seconds(duration));
  return {rotate(velocity, unit.position), unit.heading};
}

Twist Twist::making(const Pose& motion, Time duration) {
  const Vec2 chord = along_arc(to_seconds(duration), motion.heading).position;
  return {1 / squared_norm(chord) * unrotate(motion.position, chord),
          motion.heading / to_seconds(duration)};
}

Pose OdometryPath::at(Time time) const {
  const auto next = std::ranges::upper_bound(legs_, time, {}, &Leg::start);
  if (next == legs_.begin()) {
    return {};
  }
  const auto& [start, pose, twist] = *(next - 1);
  return pose * twist.motion(time - start);
}

}  // namespace fuseloop
