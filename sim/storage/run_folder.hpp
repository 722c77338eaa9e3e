#pragma once

#include "sim/scenario/scenario.hpp"

namespace fuseloop {

/// Runs one seed, and writes its records to `folder` with all that it takes to repeat the run.
/// Throws InputError, with nothing written, if the run or the writing fails, or `folder` is in use.
RunResult run_into_folder(const Scenario& scenario, std::uint64_t seed,
                          const std::filesystem::path& folder);

}  // namespace fuseloop
