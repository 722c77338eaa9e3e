#pragma once

#include "render/report/page.hpp"
#include "sim/trace/run_source.hpp"
#include "sim/trace/sweep_summary.hpp"

namespace fuseloop {

/// A `caveat` stands at the top.
Page run_report(RunSource& source, const RunResult& result, std::string_view caveat = {});
Page sweep_report(const SweepSummary& summary, std::string_view name);

/// Fig. 1 of Pradalier and Colas: two experts, fused by inverse models and with diagnosis.
Canvas schemes_figure();

}  // namespace fuseloop
