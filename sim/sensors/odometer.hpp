// Simulated odometry: the body's true motion, with errors whose variance grows with the distance
// and the turn, whatever the rate. At rest it does not drift.
#pragma once

#include "fusion/core/briefing.hpp"
#include "sim/sensors/fault.hpp"
#include "sim/sensors/sensor.hpp"

namespace fuseloop {

class Odometer final : public Sensor<OdometryReading> {
 public:
  Odometer(const RobotSpec& robot, const Pose& start, const SensorWiring& wiring);

  /// A stuck odometer reports no motion. A bias is the share by which distances are too long.
  void set_fault(Fault fault) { fault_ = fault; }
  void publish(Signals& signals) const;

 private:
  std::optional<OdometryReading> sample() override;
  Pose with_errors(const Pose& move, double scale);

  OdometrySpec spec_;
  CarSpec car_;
  RandomStream noise_;
  Fault fault_;
  Pose last_truth_;
  Pose odom_from_robot_;
};

}  // namespace fuseloop
