#pragma once

#include "fusion/core/fields.hpp"

namespace fuseloop {

/// The [log] table: known faults of recorded odometry, which `localize` takes out.
struct LogCorrections {
  double speed_factor = 1;
  double yaw_rate_factor = 1;
  Time delay{};

  void describe(Fields& fields) {
    fields.real("speed_factor", speed_factor, unitless(0.1, 10), "Multiplies each speed.");
    fields.real("yaw_rate_factor", yaw_rate_factor, unitless(0.1, 10), "Multiplies each yaw rate.");
    fields.time("delay", delay, seconds(0, 10),
                "From a row's time stamp to the motion, as when the rows are commands.");
  }
};

}  // namespace fuseloop
