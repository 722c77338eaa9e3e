#pragma once

#include "render/text/style.hpp"
#include "sim/trace/result.hpp"

namespace fuseloop {

/// A run on one screen: how it ended, its defined metrics and its expectations.
std::string summary_text(const RunResult& result, const Style& style);

std::string metric_value_text(Metric::Kind kind, double value);

}  // namespace fuseloop
