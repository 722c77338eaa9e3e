#pragma once

#include "sim/experiment/regression/golden.hpp"

namespace fuseloop {

/// How finished runs depart from their golden result.
struct GoldenComparison {
  /// For each seed that departs, a line for each way.
  std::map<std::uint64_t, std::vector<std::string>> by_seed;
  /// A line for each way, with the seed where it is largest or earliest.
  std::vector<std::string> summary;
};

/// Passes over the runs that were lost, or whose seeds were not recorded.
GoldenComparison compare_with_golden(const Golden& golden, const RunsBySeed& runs,
                                     bool with_digests);

}  // namespace fuseloop
