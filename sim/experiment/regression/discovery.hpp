#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "sim/scenario/bundle.hpp"

namespace fuseloop {

struct Suite {
  std::vector<std::filesystem::path> files;    ///< Each scenario once.
  std::vector<std::filesystem::path> orphans;  ///< Golden results that have no scenario.
  std::vector<std::string> skipped;            ///< Each as "PATH: why".
};

/// A folder gives every .toml file below it, sorted, except sweep files and what is in sweep
/// folders or hidden. Links are followed. Throws InputError for a path that gives no scenario.
Suite discover_scenarios(std::span<const std::string> paths, const Bundle& bundle);

}  // namespace fuseloop
