#include "fusion/localization/sighting_model.hpp"

#include <Eigen/LU>

namespace fuseloop {
namespace {

/// A sensor without noise would leave no room for the errors of linearising and interpolating.
constexpr double kLeastRangeSigma = 2e-3;
constexpr double kLeastBearingSigma = 5e-4;
/// Nearer than this, a bearing means nothing.
constexpr double kLeastRange = 0.01;

/// The probability that `margin` is positive, given its variance, as a straight ramp.
double ramp(double margin, double variance) {
  constexpr double kRampSigmas = 4;
  return std::clamp(0.5 + margin / (kRampSigmas * std::sqrt(variance) + 1e-9), 0.0, 1.0);
}

}  // namespace

Evidence Evidence::with_clutter(double count) const {
  Evidence changed = *this;
  for (Observation& observation : changed.observations) {
    // Even over the area, but with no blind faith in what is very near.
    observation.clutter_density = count / area() * std::max(observation.range, reach / 10);
  }
  return changed;
}

bool Evidence::in_view(Vec2 point) const {
  return squared_norm(point) <= square(reach) &&
         (fov >= 2 * kPi || std::abs(angle_of(point)) <= fov / 2);
}

Blob::Blob(const Observation& observation, double detection, double blur)
    : precision{1 / (observation.range_variance + blur), 1 / (observation.side_variance() + blur)},
      peak(detection * std::sqrt(precision.x * precision.y) / (2 * kPi) * observation.range /
           observation.clutter_density) {
  const Vec2 axis = direction(observation.bearing);
  sensor_from_blob = {observation.range * axis, axis};
}

std::vector<Blob> blobs_of(const Evidence& evidence, double blur) {
  std::vector<Blob> blobs;
  blobs.reserve(evidence.observations.size());
  for (const Observation& observation : evidence.observations) {
    blobs.emplace_back(observation, evidence.detection, blur);
  }
  return blobs;
}

SightingModel::SightingModel(const LandmarkSensorSpec& sensor) : sensor_(sensor) {}

Evidence SightingModel::weigh(std::span<const Sighting> sightings) {
  // No real sensor is so sure that one miss may refute a pose.
  constexpr double kSurestDetection = 0.95;
  Evidence evidence{.observations = {},
                    .fov = sensor_.fov,
                    .detection = std::min(sensor_.detection_probability, kSurestDetection)};
  evidence.observations.reserve(sightings.size());
  for (const auto [range, bearing] : sightings) {
    constexpr double kLeastRangePerMetre = 1e-3;
    const double per_metre = std::max(sensor_.range_per_metre(bearing), kLeastRangePerMetre);
    const double distance = std::max(range / per_metre, kLeastRange);
    const double range_sigma = std::max(sensor_.range_sigma(range) / per_metre, kLeastRangeSigma);
    const double bearing_sigma = std::max(sensor_.bearing_noise, kLeastBearingSigma);
    // A depth becomes a distance through the bearing, and takes on some of its error.
    const bool depth = sensor_.range_kind == LandmarkSensorSpec::RangeKind::depth;
    const double by_bearing = depth ? distance * portable::tan(bearing) * bearing_sigma : 0;
    evidence.observations.push_back({distance, wrap_angle(bearing),
                                     square(range_sigma) + square(by_bearing),
                                     square(bearing_sigma)});
    reach_ = std::max(reach_, std::min(distance, sensor_.max_range));
  }
  evidence.reach = reach_;
  return evidence.with_clutter(static_cast<double>(sightings.size()));
}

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
