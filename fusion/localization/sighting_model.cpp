#include "fusion/localization/sighting_model.hpp"

namespace fuseloop {
namespace {

/// A sensor without noise would leave no room for the errors of linearising and interpolating.
constexpr double kLeastRangeSigma = 2e-3;
constexpr double kLeastBearingSigma = 5e-4;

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

std::vector<Blob> blobs_of(const Evidence& evidence) {
  std::vector<Blob> blobs;
  blobs.reserve(evidence.observations.size());
  for (const Observation& observation : evidence.observations) {
    blobs.emplace_back(observation, evidence.detection);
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

}  // namespace fuseloop
