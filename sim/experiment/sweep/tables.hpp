#pragma once

#include "sim/experiment/sweep/folder.hpp"
#include "sim/experiment/sweep/store.hpp"
#include "sim/experiment/sweep/worst_runs.hpp"

namespace fuseloop {

/// Summarises the first `seeds` seeds, all of which `store` must have. Unless the folder is
/// read-only, it writes runs.csv, summary.csv and the files of the worst runs' points. No file is
/// ever half there, and no more than one metric of two points is in memory at a time.
SweepSummary write_tables(SweepFolder& folder, RunStore& store, std::size_t seeds, WorstRuns worst,
                          std::size_t summarised_points);

}  // namespace fuseloop
