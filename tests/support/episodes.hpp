// Random trials of the `goal` task among static obstacles, with default settings.
#pragma once

#include <cstdint>
#include <string>

#include "sim/trace/result.hpp"

namespace fuseloop::test {

/// A scenario: a robot from 0.4 to 2 m long and up to 3 m/s fast, with each latency up to 200 ms
/// and up to 10% dropouts, among boxes, discs, thin posts and walls.
std::string episode_text(std::uint64_t number);

struct Episode {
  RunResult result;
  /// In the true world, a disc that holds the whole body can get from the start to the goal.
  bool reachable = false;
};

Episode run_episode(std::uint64_t number);

}  // namespace fuseloop::test
