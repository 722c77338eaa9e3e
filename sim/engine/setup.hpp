// What a seed makes of a scenario, before anything moves. Neither depends on who drives.
#pragma once

#include "sim/scenario/scenario.hpp"

namespace fuseloop {

Briefing brief_agent(const Scenario& scenario, std::uint64_t seed);

/// Throws InputError if the robot would start, or be teleported, outside the arena or in touch with
/// an obstacle.
World build_world(const Scenario& scenario, std::uint64_t seed, const Briefing& briefing);

}  // namespace fuseloop
