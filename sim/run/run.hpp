#pragma once

#include "sim/scenario/scenario.hpp"

namespace fuseloop {

/// Runs one seed to its end. A bad scenario throws InputError before any of `recorders` begins.
RunResult run_scenario(const Scenario& scenario, std::uint64_t seed,
                       std::span<Recorder* const> recorders = {});

/// Throws the InputError that run_scenario would, if any, without running.
void check_scenario(const Scenario& scenario, std::uint64_t seed);

}  // namespace fuseloop
