#pragma once

#include "render/text/style.hpp"
#include "sim/trace/test_report.hpp"

namespace fuseloop {

/// A line for each scenario, with its notes and its first failures.
std::string test_text(const TestReport& report, const Style& style);

}  // namespace fuseloop
