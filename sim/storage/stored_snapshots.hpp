#pragma once

#include <filesystem>
#include <map>

#include "fusion/core/signals.hpp"
#include "fusion/core/time.hpp"

namespace fuseloop {

/// The folder of each snapshot of a run.
std::map<Time, std::filesystem::path> find_snapshots(const std::filesystem::path& run_folder);

/// In order of name. Throws InputError.
std::vector<Grid> read_snapshot(const std::filesystem::path& folder);

}  // namespace fuseloop
