#include "fusion/core/landmarks.hpp"

#include <ranges>
#include <tuple>

namespace fuseloop {

void LandmarkSensorSpec::describe(Fields& fields) {
  SensorSpec::describe(fields);
  fields.pose("mount", robot_from_sensor, metres(-50, 50), "The sensor's pose on the robot.");
  fields.real("max_range", max_range, metres(0.05, 1000), "The farthest distance that it sees.");
  describe_field_of_view(fields, fov,
                         "Centred on the sensor's axis. Anything from 6.27 up is a full turn.");
  fields.word("range_kind", range_kind, {"distance", "depth"},
              "What a range measures: the distance, or the depth along the sensor's axis.");
  if (constexpr double kWidestForDepth = 3;
      range_kind == RangeKind::depth && fov > kWidestForDepth) {
    fields.reject("range_kind", "a depth needs a fov of at most 3 rad");
  }
  fields.real("range_scale", range_scale, unitless(0.1, 10), "A range over its true value.");
  describe_errors(fields, Presence::defaulted);
  fields.real("clutter", clutter, kAnyClutter,
              "The mean number of random false sightings in a scan, spread evenly over the view.");
}

void LandmarkSensorSpec::describe_errors(Fields& fields, Presence presence) {
  fields.real("range_noise", range_noise, metres(0, 10), "The standard deviation of a range.",
              presence);
  fields.real("range_noise_growth", range_noise_growth, unitless(0, 1),
              "What each metre of range adds to `range_noise`.", presence);
  fields.real("bearing_noise", bearing_noise, radians(0, 1), "The standard deviation of a bearing.",
              presence);
  fields.real("detection_probability", detection_probability, unitless(0, 1),
              "The probability that a landmark in view is sighted.", presence);
}

LandmarkMap::LandmarkMap(std::vector<Vec2> points, double usual_radius)
    : row_height_(usual_radius), points_(std::move(points)) {
  std::ranges::sort(points_, {},
                    [&](Vec2 point) { return std::tuple(row_of(point.y), point.x, point.y); });
  rows_.reserve(points_.size());
  for (const Vec2 point : points_) {
    rows_.push_back(row_of(point.y));
    bounds_ = bounds_.joined(point);
  }
}

std::vector<std::size_t> LandmarkMap::nearest_first(Vec2 centre, double radius) const {
  std::vector<std::pair<double, std::size_t>> found;
  found.reserve(32);
  for_each_within(centre, radius, [&](std::size_t index, Vec2 point) {
    found.emplace_back(squared_norm(point - centre), index);
  });
  std::ranges::sort(found);
  std::vector<std::size_t> indices(found.size());
  std::ranges::transform(found, indices.begin(), [](const auto& entry) { return entry.second; });
  return indices;
}

std::size_t LandmarkMap::first_from(std::size_t start, double row, double x) const {
  const auto indices = std::views::iota(start, points_.size());
  const auto found = std::ranges::partition_point(indices, [&](std::size_t index) {
    return rows_[index] < row || (rows_[index] == row && points_[index].x < x);
  });
  return start + static_cast<std::size_t>(found - indices.begin());
}

}  // namespace fuseloop
