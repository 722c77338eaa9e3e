// Simulated odometry: the body's true motion, with errors whose variance grows with the distance
// and the turn, whatever the rate. At rest it does not drift.
#pragma once

#include "fusion/core/random.hpp"
#include "fusion/core/sensors.hpp"
#include "sim/robot/vehicle.hpp"
#include "sim/sensors/fault.hpp"

namespace fuseloop {

class Odometer {
 public:
  Odometer(const OdometrySpec& spec, const Pose& start, std::uint64_t seed);

  /// Nothing while it is dead.
  std::optional<OdometryReading> sample(const Vehicle& vehicle, Time now);
  /// A stuck odometer reports no motion. A bias is the share by which distances are too long.
  void set_fault(Fault fault) { fault_ = fault; }

 private:
  Pose with_errors(const Pose& move, double scale);

  OdometrySpec spec_;
  RandomStream noise_;
  Fault fault_;
  Pose last_truth_;
  Pose odom_from_robot_;
};

}  // namespace fuseloop
