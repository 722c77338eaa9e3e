#pragma once

#include <span>

#include "fusion/core/sensors.hpp"

namespace fuseloop {

/// A scan, with the place that it was taken from.
struct PlacedScan {
  RangeScan scan;
  Pose odom_from_robot;
};

/// What the controller knows in one cycle.
struct Situation {
  Time now{};
  /// The car as it will be when this cycle's command takes effect, in the odom frame.
  CarState car;
  /// The speed in the last odometry. Unlike the forecast, it shows a car that is held fast.
  double measured_speed = 0;
  /// The localiser's view of where the odom frame is. It may jump.
  Pose world_from_odom;
  /// The newest scan. Until the first arrives, all its ranges are undefined.
  const PlacedScan* scan = nullptr;
  /// The scans that arrived since the last cycle, oldest first.
  std::span<const PlacedScan> new_scans;

  Pose world_from_robot() const { return world_from_odom * car.pose; }
};

}  // namespace fuseloop
