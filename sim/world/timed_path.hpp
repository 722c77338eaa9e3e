#pragma once

#include <vector>

#include "fusion/core/geometry.hpp"

namespace fuseloop {

/// Where a body is at each time. It moves evenly from stop to stop, and waits before the first and
/// after the last. Headings are not wrapped, so a body can spin.
struct TimedPath {
  struct Stop {
    double time = 0;
    Pose pose;
  };

  std::vector<Stop> stops{{}};  ///< At least one, in order of time.
  bool loop = false;

  bool moves() const { return stops.size() > 1; }
  Pose at(double time) const;
  /// The top speed of any point within `radius` of the body's origin.
  double top_speed(double radius) const;

  struct Pace {
    double speed = 0;          ///< As top_speed.
    double lasts = kInfinity;  ///< Seconds until the next stop.
  };
  Pace pace_at(double time, double radius) const;

 private:
  double time_in_lap(double time) const;
};

}  // namespace fuseloop
