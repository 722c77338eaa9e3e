#pragma once

#include "sim/experiment/sweep/design.hpp"

namespace fuseloop {

struct SweepForecast {
  double run_time = 0;             ///< The mean, in seconds of wall time.
  std::vector<std::string> notes;  ///< On the points.
};

/// Checks every point, and times brief trials of a few. Throws InputError.
SweepForecast forecast_sweep(const SweepDesign& design, ScenarioLoader& loader);

}  // namespace fuseloop
