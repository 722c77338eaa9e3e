// The scenario with which a log is replayed. All throw InputError.
#pragma once

#include "sim/log/log.hpp"
#include "sim/scenario/loader.hpp"

namespace fuseloop {

/// `config`, or else the folder's own scenario.toml, or else the defaults. It always has a landmark
/// sensor. A run folder's expectations are left out, since they are claims about that run.
Value read_log_document(ScenarioLoader& loader, const std::filesystem::path& log_folder,
                        const std::optional<std::string>& config,
                        std::span<const std::string> overrides);

/// Fills in what the document leaves open, where the simulator's defaults would be wrong for a log.
/// Without `robot.start`, the start is unknown. Without `max_range`, the sightings tell it.
/// `scenario` is the document as it binds so far.
void complete_log_document(Value& document, const Scenario& scenario, const Log& log);

}  // namespace fuseloop
