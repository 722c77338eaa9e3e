#pragma once

#include "render/text/style.hpp"
#include "sim/trace/sweep_summary.hpp"

namespace fuseloop {

/// The first points, each metric with its interval and its difference from the baseline, and the
/// worst runs.
std::string sweep_text(const SweepSummary& summary, const Style& style);

std::string sweep_size_text(std::size_t points, std::size_t seeds);
std::string notable_run_text(const NotableRun& run);

}  // namespace fuseloop
