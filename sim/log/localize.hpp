// `fuseloop localize`: from a log folder to a folder of estimates. All throw InputError.
#pragma once

#include "sim/scenario/loader.hpp"

namespace fuseloop {

/// The scenario for a log: `config`, or else the folder's own scenario.toml, or else the defaults.
/// It always has a landmark sensor. A "known" start is the `robot.start` of the one or the other
/// file, never the truth; if neither has one, the start is unknown.
Scenario load_log_scenario(ScenarioLoader& loader, const std::filesystem::path& log_folder,
                           const std::optional<std::string>& config,
                           std::span<const std::string> overrides);

/// Nothing is written if the log is bad, or `out` has anything in it.
RunResult localize_into_folder(const Scenario& scenario, const std::filesystem::path& log_folder,
                               const std::filesystem::path& out);

}  // namespace fuseloop
