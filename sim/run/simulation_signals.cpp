// The signals that come from the simulator's side. The controller adds its own.
#include <fmt/format.h>

#include "sim/run/simulation.hpp"

namespace fuseloop {
namespace {

void declare_pose(Signals& signals, const std::string& group, const Pose& pose) {
  signals.add(group + ".x", "m", "The middle of the rear axle.", [&] { return pose.position.x; });
  signals.add(group + ".y", "m", "The middle of the rear axle.", [&] { return pose.position.y; });
  signals.add(group + ".heading", "rad", "From -pi to pi.", [&] { return pose.heading; });
}

double finite_or_undefined(double value) { return std::isinf(value) ? kUndefined : value; }

}  // namespace

void Simulation::declare_truth_signals() {
  declare_pose(signals_, "truth", comparison_.truth);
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

void Simulation::declare_estimate_signals() {
  declare_pose(signals_, "estimate", comparison_.estimate);
  const std::array<std::pair<std::string, std::string_view>, 3> sigmas{
      {{"x", "m"}, {"y", "m"}, {"heading", "rad"}}};
  for (std::size_t i = 0; i < sigmas.size(); ++i) {
    signals_.add("estimate.sigma_" + sigmas[i].first, sigmas[i].second,
                 "The standard deviation that the localiser claims.",
                 [this, i] { return std::sqrt(controller_.covariance()[4 * i]); });
  }

  signals_.add("error.position", "m", "From the estimate to the truth.",
               [this] { return norm(comparison_.estimate.position - comparison_.truth.position); });
  signals_.add("error.heading", "rad", "The estimate less the truth.", [this] {
    return wrap_angle(comparison_.estimate.heading - comparison_.truth.heading);
  });
  signals_.add("error.nees", "", "The squared error in units of its covariance.", [this] {
    return normalised_squared_error(comparison_.estimate, comparison_.truth,
                                    controller_.covariance());
  });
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
