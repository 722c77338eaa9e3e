#pragma once

#include "fusion/core/briefing.hpp"

namespace fuseloop {

/// Tells when a car that means to drive has stayed in one spot for too long.
class Standstill {
 public:
  /// The time that the car needs to pull away comes on top of `patience`.
  Standstill(const RobotSpec& robot, double speed, Time patience)
      : spot_(robot.car.length / 4),
        limit_(patience + robot.car.command_latency + robot.odometry.latency +
               to_time(2 * (spot_ / speed + std::sqrt(2 * spot_ / robot.car.max_acceleration) +
                            robot.car.max_steering / robot.car.max_steering_rate +
                            1 / robot.odometry.rate))) {}

  /// The clock starts again whenever the car has a good reason to wait.
  void watch(Time now, Vec2 position, bool is_waiting) {
    if (is_waiting || !since_ || norm(position - place_) > spot_) {
      place_ = position;
      since_ = now;
    }
    is_too_long_ = now - *since_ > limit_;
  }
  void restart() { since_.reset(); }
  bool is_too_long() const { return is_too_long_; }

 private:
  double spot_;
  Time limit_;
  Vec2 place_;
  std::optional<Time> since_;
  bool is_too_long_ = false;
};

}  // namespace fuseloop
