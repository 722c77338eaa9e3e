// How much of a log a replay can use.
#pragma once

#include "fusion/core/metric.hpp"
#include "sim/log/replay.hpp"

namespace fuseloop {

struct LogUsage {
  std::vector<Metric> metrics;     ///< Named log.*.
  std::vector<std::string> notes;  ///< One for each part that is of no use, unless it is slight.
};

LogUsage usage_of(const Log& log, const Replay& replay, const LandmarkSensorSpec& sensor);

}  // namespace fuseloop
