#pragma once

#include "sim/experiment/sweep/design.hpp"

namespace fuseloop {

/// Checks every point, and estimates the seconds that one run takes from brief trials of a few.
/// A trial that is cut short is scaled to the scenario's whole duration.
double forecast_run_time(const SweepDesign& design, ScenarioLoader& loader);

}  // namespace fuseloop
