#pragma once

#include <span>

#include "fusion/core/mission.hpp"
#include "fusion/core/sensors.hpp"

namespace fuseloop {

class SightMemory;

/// A scan, with the place that it was taken from.
struct PlacedScan {
  RangeScan scan;
  Pose odom_from_robot;
};

/// What the robot believes to be its target.
struct TargetEstimate {
  Vec2 position;  ///< In the odom frame.
  bool in_view = false;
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
  /// The space seen free, up to date. Null if the robot has no memory.
  const SightMemory* memory = nullptr;
  /// Null while it believes in none.
  const TargetEstimate* target = nullptr;

  /// A scan is used as of when it was taken: the way driven since then is no longer free.
  double driven_since_scan() const {
    return norm(car.pose.position - scan->odom_from_robot.position);
  }
  Pose world_from_robot() const { return world_from_odom * car.pose; }
};

/// The paper's desired command.
struct Wish {
  Command command;
  bool planned = false;   ///< It already avoids what is known, so it should not be bent lightly.
  double spare_room = 0;  ///< Metres that the memory is to keep clear, on top of its margin.
};

}  // namespace fuseloop
