#pragma once

#include <chrono>
#include <cmath>

namespace fuseloop {

/// A span of simulated time, or an instant counted from the start of the run.
using Time = std::chrono::nanoseconds;

constexpr double to_seconds(Time time) { return static_cast<double>(time.count()) / 1e9; }
inline Time to_time(double seconds) { return Time{std::llrint(seconds * 1e9)}; }

}  // namespace fuseloop
