// The signals that come from the simulator's side. The controller adds its own.
#include <fmt/format.h>

#include "sim/run/simulation.hpp"

namespace fuseloop {
namespace {

double finite_or_undefined(double value) { return std::isinf(value) ? kUndefined : value; }

}  // namespace

void Simulation::declare_truth_signals() {
  comparison_.declare_truth(signals_);
  signals_.add("truth.speed", "m/s", "Negative in reverse.",
               [this] { return vehicle_.wheels().speed; });
  signals_.add("truth.steering", "rad", "Positive to the left.",
               [this] { return vehicle_.wheels().steering; });
  signals_.add("truth.distance", "m", "The length driven so far.",
               [this] { return vehicle_.distance(); });
  signals_.add("truth.clearance", "m", "The gap around the body.",
               [this] { return finite_or_undefined(vehicle_.clearance()); });
  signals_.add("truth.min_clearance", "m", "The smallest gap so far, over every physics step.",
               [this] { return finite_or_undefined(vehicle_.min_clearance()); });
}

void Simulation::declare_sensor_signals() {
  signals_.add("odometry.speed", "m/s", "The last reading delivered.", [this] {
    const OdometryReading* reading = odometry_link_.latest();
    return reading != nullptr ? reading->state.wheels.speed : kUndefined;
  });
  signals_.add("odometry.yaw_rate", "rad/s", "The last reading delivered.", [this] {
    const OdometryReading* reading = odometry_link_.latest();
    if (reading == nullptr) {
      return kUndefined;
    }
    const Command wheels = reading->state.wheels;
    return wheels.speed * scenario_.robot.car.curvature(wheels.steering);
  });
  signals_.add("odometry.readings", "", "How many have been delivered.",
               [this] { return static_cast<double>(odometry_link_.delivered()); });

  for (std::size_t sector = 0; sector < scenario_.robot.rangers.sectors; ++sector) {
    signals_.add(fmt::format("rangers.range_{}", sector + 1), "m", "The last reading delivered.",
                 [this, sector] {
                   const RangeScan* scan = ranger_link_.latest();
                   return scan != nullptr ? scan->ranges[sector] : kUndefined;
                 });
  }
  signals_.add("rangers.age", "s", "How long ago that reading was taken.", [this] {
    const RangeScan* scan = ranger_link_.latest();
    return scan != nullptr ? to_seconds(now() - scan->taken) : kUndefined;
  });
  signals_.add("rangers.readings", "", "How many have been delivered.",
               [this] { return static_cast<double>(ranger_link_.delivered()); });
}

}  // namespace fuseloop
