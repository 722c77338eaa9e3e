// The sensor model of eqs. 22 and 23, with the outlier term. A sighting is of some landmark, with
// Gaussian errors in range and bearing, or it is false. Every weight is a likelihood over that of
// "all sightings are false", so the outlier term is 1. Poses here are the sensor's.
#pragma once

#include "fusion/core/landmarks.hpp"
#include "fusion/localization/pose_belief.hpp"

namespace fuseloop {

/// A squared error, in standard deviations, beyond which a sighting is not of a landmark.
inline constexpr double kGate = 20;
/// Nearer than this, a bearing means nothing.
inline constexpr double kLeastRange = 0.01;

/// A sighting as a true distance, with what is known of its errors.
struct Observation {
  double range = 0;
  double bearing = 0;
  double range_variance = 0;
  double bearing_variance = 0;
  double clutter_density = 0;  ///< Of false sightings, per metre and radian.

  Vec2 point() const { return range * direction(bearing); }
  /// The variance across the line of sight.
  double side_variance() const { return square(range) * bearing_variance; }
};

/// One scan, made ready for weighing.
struct Evidence {
  std::vector<Observation> observations;
  double reach = 0;  ///< Landmarks are expected up to here.
  double fov = 0;
  double detection = 0;  ///< The probability that a landmark in view is sighted.

  /// The same evidence, if only `count` sightings of a scan can be false.
  Evidence with_clutter(double count) const;
  double area() const { return fov / 2 * square(reach); }
  /// `point` is in the sensor's frame.
  bool in_view(Vec2 point) const;
};

/// The weight of a sighting as a Gaussian in the plane, stretched along the line of sight. Its
/// value at a landmark is that pair's term in the sum over associations.
struct Blob {
  Transform sensor_from_blob;
  Vec2 precision;  ///< Along and across.
  double peak = 0;

  /// `blur` is a further variance of the position, for a pose that is only roughly right.
  Blob(const Observation& observation, double detection, double blur = 0);

  /// No point farther from the centre has a weight.
  double radius() const { return std::sqrt(kGate / std::min(precision.x, precision.y)); }
  /// `point` is in the sensor's frame.
  double squared_error(Vec2 point) const {
    const Vec2 offset = sensor_from_blob.to_local(point);
    return square(offset.x) * precision.x + square(offset.y) * precision.y;
  }
  double weight(Vec2 point) const {
    const double error = squared_error(point);
    return error < kGate ? peak * portable::exp(-error / 2) : 0;
  }
};

std::vector<Blob> blobs_of(const Evidence& evidence);

/// Turns scans into evidence. It needs no figure for the clutter: seen from a wrong pose every
/// sighting is false, so each scan's own size is the rate to hold against.
class SightingModel {
 public:
  explicit SightingModel(const LandmarkSensorSpec& sensor);

  Evidence weigh(std::span<const Sighting> sightings);

 private:
  LandmarkSensorSpec sensor_;
  double reach_ = 0;  // The farthest sighting so far: data sheets flatter.
};

}  // namespace fuseloop
