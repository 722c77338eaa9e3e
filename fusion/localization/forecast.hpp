// The sensor model as a Kalman filter uses it: linearised about a Gaussian belief.
#pragma once

#include <optional>

#include "fusion/localization/sighting_model.hpp"

namespace fuseloop {

/// What a belief expects of one landmark: h(C, L) of eq. 22, linearised.
class Forecast {
 public:
  /// How a sighting differs from the forecast.
  struct Innovation {
    Eigen::Vector2d error;
    Eigen::Matrix2d precision;
    double squared_error = 0;

    double density() const;
  };

  Forecast(const PoseBelief& belief, Vec2 landmark);

  /// The probability that the landmark is in view.
  double visibility(const Evidence& evidence) const;
  /// Nothing if the squared error is beyond `gate`.
  std::optional<Innovation> compare(const Observation& observation, double gate = kGate) const {
    const double room = gate * (spread_(0, 0) + observation.range_variance);
    return square(observation.range - range_) < room ? compare_fully(observation, gate)
                                                     : std::nullopt;
  }
  /// The Kalman update of the belief that made this forecast.
  PoseBelief corrected(const PoseBelief& belief, const Innovation& innovation) const;

 private:
  std::optional<Innovation> compare_fully(const Observation& observation, double gate) const;

  double range_;
  double bearing_;
  Eigen::Matrix<double, 3, 2> with_pose_;  // The covariance of the pose and the forecast.
  Eigen::Matrix2d spread_;
};

/// The landmarks that could be in view or be sighted, nearest first.
std::vector<std::size_t> landmarks_near(const PoseBelief& belief, const Evidence& evidence,
                                        const LandmarkMap& map);

}  // namespace fuseloop
