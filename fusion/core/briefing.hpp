// All that a controller is told before a run. Nothing here is ground truth.
#pragma once

#include <memory>

#include "fusion/core/sensors.hpp"

namespace fuseloop {

struct RobotSpec {
  CarSpec car;
  RangerSpec rangers;
  OdometrySpec odometry;
  double control_rate = 10;

  double control_period() const { return 1 / control_rate; }
};

struct Briefing {
  RobotSpec robot;
  Pose first_guess;
  /// The outline of a map that the user has given the robot, in the world frame. May be null.
  std::shared_ptr<const std::vector<Segment>> prior_walls = nullptr;
};

}  // namespace fuseloop
