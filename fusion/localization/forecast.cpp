#include "fusion/localization/forecast.hpp"

#include <Eigen/LU>

namespace fuseloop {
namespace {

/// The probability that `margin` is positive, given its variance, as a straight ramp.
double ramp(double margin, double variance) {
  constexpr double kRampSigmas = 4;
  return std::clamp(0.5 + margin / (kRampSigmas * std::sqrt(variance) + 1e-9), 0.0, 1.0);
}

}  // namespace

double Forecast::Innovation::density() const {
  return std::sqrt(precision.determinant()) / (2 * kPi) * portable::exp(-squared_error / 2);
}

Forecast::Forecast(const PoseBelief& belief, Vec2 landmark) {
  const Vec2 offset = landmark - belief.mean.position;
  range_ = std::max(norm(offset), kLeastRange);
  bearing_ = wrap_angle(angle_of(offset) - belief.mean.heading);
  const Vec2 along = 1 / range_ * offset;
  Eigen::Matrix<double, 3, 2> slope;
  slope << -along.x, along.y / range_, -along.y, -along.x / range_, 0, -1;
  with_pose_ = belief.covariance * slope;
  spread_ = slope.transpose() * with_pose_;
}

double Forecast::visibility(const Evidence& evidence) const {
  const double in_range = ramp(evidence.reach - range_, spread_(0, 0));
  return evidence.fov >= 2 * kPi
             ? in_range
             : in_range * ramp(evidence.fov / 2 - std::abs(bearing_), spread_(1, 1));
}

std::optional<Forecast::Innovation> Forecast::compare_fully(const Observation& observation,
                                                            double gate) const {
  Eigen::Matrix2d covariance = spread_;
  covariance.diagonal() +=
      Eigen::Vector2d(observation.range_variance, observation.bearing_variance);
  // The short way round, without the cost of a remainder.
  const double turn = observation.bearing - bearing_;
  const Eigen::Vector2d error(observation.range - range_,
                              std::abs(turn) > kPi ? turn - std::copysign(2 * kPi, turn) : turn);
  if (square(error.y()) >= gate * covariance(1, 1)) {
    return std::nullopt;
  }
  const Eigen::Matrix2d precision = covariance.inverse();
  const double squared_error = error.dot(precision * error);
  return squared_error < gate ? std::optional(Innovation{error, precision, squared_error})
                              : std::nullopt;
}

PoseBelief Forecast::corrected(const PoseBelief& belief, const Innovation& innovation) const {
  const Eigen::Matrix<double, 3, 2> gain = with_pose_ * innovation.precision;
  const Eigen::Matrix3d covariance = belief.covariance - gain * with_pose_.transpose();
  return {shifted(belief.mean, gain * innovation.error), (covariance + covariance.transpose()) / 2};
}

std::vector<std::size_t> landmarks_near(const PoseBelief& belief, const Evidence& evidence,
                                        const LandmarkMap& map) {
  // A belief that is wider than the view is weighed only near its mean.
  const double sigma = std::sqrt(belief.covariance(0, 0) + belief.covariance(1, 1));
  const double radius = 1.05 * evidence.reach + std::min(3 * sigma, evidence.reach);
  constexpr std::size_t kMostLandmarks = 512;
  std::vector<std::size_t> nearest = map.nearest_first(belief.mean.position, radius);
  nearest.resize(std::min(nearest.size(), kMostLandmarks));
  return nearest;
}

}  // namespace fuseloop
