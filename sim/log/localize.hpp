// `fuseloop localize`: from a log folder to a folder of estimates.
#pragma once

#include "sim/scenario/loader.hpp"

namespace fuseloop {

struct LocalizeRequest {
  std::filesystem::path log;
  std::filesystem::path out;
  std::optional<std::string> config;
  std::vector<std::string> overrides;
};

struct LocalizeResult {
  RunResult result;
  std::vector<std::string> notes;  ///< What was not used, not checked, or not known.
};

/// Throws InputError, with nothing written, if the log is bad or `out` is in use.
LocalizeResult localize_log(const LocalizeRequest& request, ScenarioLoader& loader);

}  // namespace fuseloop
