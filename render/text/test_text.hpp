#pragma once

#include "render/text/style.hpp"
#include "sim/trace/test_report.hpp"

namespace fuseloop {

/// A line for each scenario, with its notes and its first failures.
std::string test_text(const TestReport& report, const Style& style);

/// A suite for each scenario and a case for each seed, no two of the same name.
std::string junit_xml(const TestReport& report);

}  // namespace fuseloop
