// All that a controller is told before a run. Nothing here is ground truth.
#pragma once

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
};

}  // namespace fuseloop
