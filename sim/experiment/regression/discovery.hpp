#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "sim/scenario/bundle.hpp"

namespace fuseloop {

/// The scenario files that `paths` name, each once. A folder gives every .toml file below it,
/// sorted, except sweep files and what is in sweep folders or hidden. Throws InputError for a path
/// that gives none.
std::vector<std::filesystem::path> discover_scenarios(std::span<const std::string> paths,
                                                      const Bundle& bundle);

}  // namespace fuseloop
