#pragma once

#include "sim/experiment/sweep/store.hpp"

namespace fuseloop {

/// Throws InputError if runs are missing. It names the shards that owe them, and the command
/// that does them.
void refuse_gaps(const std::filesystem::path& folder, SweepPlan& plan, RunStore& store);

}  // namespace fuseloop
