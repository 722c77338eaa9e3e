// Odometry as a log has it: velocities that each hold until the next.
#pragma once

#include "fusion/core/landmarks.hpp"

namespace fuseloop {

/// In the robot's frame.
struct Twist {
  Vec2 velocity;
  double yaw_rate = 0;

  /// The one that makes `motion` in this time.
  static Twist making(const Pose& motion, Time duration);
  Pose motion(Time duration) const;
};

/// The robot stands at the origin until the first twist.
class OdometryPath {
 public:
  /// Times must not decrease.
  void add(Time time, const Twist& twist) { legs_.push_back({time, at(time), twist}); }
  Pose at(Time time) const;

 private:
  struct Leg {
    Time start;
    Pose pose;
    Twist twist;
  };

  std::vector<Leg> legs_;
};

}  // namespace fuseloop
