#pragma once

#include "sim/experiment/sweep/store.hpp"
#include "sim/experiment/sweep/worst_runs.hpp"

namespace fuseloop {

/// Writes runs.csv and summary.csv from a store that has every run. Neither file is ever half
/// there, and no more than one metric of two points is in memory at a time.
SweepSummary write_tables(const std::filesystem::path& folder, SweepPlan& plan, RunStore& store,
                          WorstRuns worst, std::size_t summarised_points);

}  // namespace fuseloop
