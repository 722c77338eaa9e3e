#pragma once

#include <array>

#include "fusion/core/diagnosis.hpp"
#include "fusion/core/signals.hpp"

namespace fuseloop {

/// Over (x, y, heading). It is symmetric, so the order of storage does not matter.
using PoseCovariance = std::array<double, 9>;

struct Estimate {
  /// The robot's pose is this times its odometry, at any instant.
  Pose world_from_odom;
  PoseCovariance covariance{};
};

/// Readings of each sensor come in order of time, and each no later than its sensor's latency.
class Localizer {
 public:
  using Handler = std::function<void(const Diagnosis&)>;

  virtual ~Localizer() = default;

  virtual void observe(const OdometryReading& reading) = 0;
  virtual void observe(const LandmarkScan& /*scan*/) {}
  virtual const Estimate& estimate() const = 0;
  virtual void publish(Signals& /*signals*/) const {}

  /// `handler` is told of each scan once that has been weighed.
  void on_diagnosis(Handler handler) { handler_ = std::move(handler); }

 protected:
  void announce(const Diagnosis& diagnosis) const { handler_(diagnosis); }

 private:
  Handler handler_ = [](const Diagnosis&) {};
};

/// The squared error in units of its own uncertainty: 3 on average for an honest estimate.
/// Undefined where it claims under 0.1 mm or 0.1 mrad in any direction: rounding would decide it.
double normalised_squared_error(const Pose& estimate, const Pose& truth,
                                const PoseCovariance& covariance);

}  // namespace fuseloop
