#pragma once

#include "sim/trace/test_report.hpp"

namespace fuseloop {

inline constexpr std::string_view kJunitStart =
    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"fuseloop\"";

/// A suite for each scenario and a case for each seed, no two of the same name.
std::string junit_xml(const TestReport& report);

}  // namespace fuseloop
