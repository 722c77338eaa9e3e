// The sensors as a controller knows them: their data sheets, and their readings.
#pragma once

#include <cstddef>
#include <vector>

#include "fusion/core/car.hpp"
#include "fusion/core/fields.hpp"

namespace fuseloop {

/// What every sensor has.
struct SensorSpec {
  double rate = 10;
  Time latency{};
  double dropout = 0;
  Pose robot_from_sensor;

  friend bool operator==(const SensorSpec&, const SensorSpec&) = default;

  void describe(Fields& fields);
};

/// Declares `fov`, and rounds one that is nearly a full turn up to it.
void describe_field_of_view(Fields& fields, double& fov, std::string_view doc);

/// Equal sectors that fill the field of view, counted from its right-hand edge.
struct RangerSpec : SensorSpec {
  std::size_t sectors = 8;
  double fov = kPi;
  double max_range = 10;
  double noise = 0.01;

  friend bool operator==(const RangerSpec&, const RangerSpec&) = default;

  void describe(Fields& fields, const CarSpec& car);

  double sector_angle() const { return fov / static_cast<double>(sectors); }
  /// The bearing at `position`, which runs from 0 at the right-hand edge to `sectors` at the left.
  double bearing(double position) const {
    return fov * (position / static_cast<double>(sectors) - 0.5);
  }
};

struct RangeScan {
  Time taken{};
  /// The nearest point in each sector: max_range if there is none, kUndefined from a dead sector.
  std::vector<double> ranges;
};

struct OdometrySpec : SensorSpec {
  double distance_noise = 0.01;
  double heading_noise = 0.002;
  double turn_noise = 0.005;

  void describe(Fields& fields);
  /// The keys that a localiser may be given other values for.
  void describe_errors(Fields& fields, Presence presence);

  double distance_variance(double distance) const { return square(distance_noise) * distance; }
  double heading_variance(double distance, double turn) const {
    return square(heading_noise) * distance + square(turn_noise) * std::abs(turn);
  }
};

struct OdometryReading {
  Time taken{};
  /// The pose is summed from the start of the run, so a lost reading loses no motion. Its frame,
  /// "odom", drifts but never jumps.
  CarState state;
};

}  // namespace fuseloop
