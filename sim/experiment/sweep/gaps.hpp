#pragma once

#include "sim/experiment/sweep/store.hpp"

namespace fuseloop {

/// How many seeds, from the first on, are stored at every point.
std::size_t complete_seeds(const SweepPlan& plan, RunStore& store);

/// For a sweep with missing runs: the shards that owe them, and the command that does them.
std::string gaps_text(const std::filesystem::path& folder, SweepPlan& plan, RunStore& store);

}  // namespace fuseloop
