#pragma once

#include "sim/scenario/scenario.hpp"
#include "sim/trace/history.hpp"

namespace fuseloop {

struct StoredHistory {
  History history;
  bool has_obstacles = false;  ///< They are left out if they do not fit the stored signals.
};

/// The signals and events of a run folder, in the world of `scenario`. Throws InputError.
StoredHistory read_stored_history(const std::filesystem::path& folder, const Scenario& scenario);

}  // namespace fuseloop
