// Landmarks as a controller knows them: a surveyed map, a sensor's data sheet, and sightings that
// carry no identity.
#pragma once

#include <cstdint>
#include <span>

#include "fusion/core/sensors.hpp"

namespace fuseloop {

struct Sighting {
  double range = 0;
  double bearing = 0;

  friend bool operator==(Sighting, Sighting) = default;
};

struct LandmarkScan {
  Time taken{};
  std::vector<Sighting> sightings;
};

struct LandmarkSensorSpec : SensorSpec {
  enum class RangeKind : std::uint8_t { distance, depth };

  double max_range = 10;
  double fov = 2 * kPi;
  RangeKind range_kind = RangeKind::distance;
  double range_scale = 1;
  double range_noise = 0.05;
  double range_noise_growth = 0;
  double bearing_noise = kPi / 180;
  double detection_probability = 0.9;
  double clutter = 0;

  void describe(Fields& fields);
  /// The keys that a localiser may be given other values for.
  void describe_errors(Fields& fields, Presence presence);

  double range_sigma(double range) const { return range_noise + range_noise_growth * range; }
  /// The range that it reports for each metre of distance, at this bearing.
  double range_per_metre(double bearing) const {
    return range_kind == RangeKind::depth ? range_scale * direction(bearing).x : range_scale;
  }
};

inline constexpr Domain kAnyClutter = unitless(0, 1000);

/// Points in the world, indexed so that a query costs about as much in any size of map.
class LandmarkMap {
 public:
  LandmarkMap() = default;
  /// Queries are fastest for a radius near `usual_radius`.
  LandmarkMap(std::vector<Vec2> points, double usual_radius);

  /// In an order of the map's own, which does not depend on the order given.
  std::span<const Vec2> points() const { return points_; }
  const Box& bounds() const { return bounds_; }

  /// Calls visit(index, point) for each point within `radius` of `centre`, in order of index.
  template <typename Visit>
  void for_each_within(Vec2 centre, double radius, Visit visit) const {
    const double last_row = row_of(centre.y + radius);
    std::size_t index = first_from(0, row_of(centre.y - radius), centre.x - radius);
    while (index < points_.size() && rows_[index] <= last_row) {
      const Vec2 point = points_[index];
      if (point.x < centre.x - radius) {
        index = first_from(index, rows_[index], centre.x - radius);
      } else if (point.x > centre.x + radius) {
        index = first_from(index, rows_[index], kInfinity);
      } else {
        if (squared_norm(point - centre) <= square(radius)) {
          visit(index, point);
        }
        ++index;
      }
    }
  }
  /// The indices of the same points, the nearest first.
  std::vector<std::size_t> nearest_first(Vec2 centre, double radius) const;

 private:
  double row_of(double y) const { return std::floor(y / row_height_); }
  /// The first point from `start` on that is not before `x` in `row`.
  std::size_t first_from(std::size_t start, double row, double x) const;

  double row_height_ = 1;
  std::vector<Vec2> points_;  // By row, and along each row.
  std::vector<double> rows_;
  Box bounds_;
};

}  // namespace fuseloop
