#pragma once

#include "sim/scenario/scenario.hpp"

namespace fuseloop {

/// The world for one seed. Throws InputError if the robot would start, or be teleported, outside
/// the arena or in touch with an obstacle.
World build_world(const Scenario& scenario, std::uint64_t seed, std::vector<Vec2> waypoints);

/// What the robot is shown of its target. Null without one.
std::shared_ptr<const FirstView> first_view_of(const Scenario& scenario, std::uint64_t seed);

}  // namespace fuseloop
