#pragma once

#include "sim/experiment/sweep/design.hpp"

namespace fuseloop {

struct SweepFile {
  SweepDesign design;
  std::optional<std::size_t> seeds;
  std::optional<std::string> baseline;
};

/// A scenario, by name or path, serves as a sweep of one point. Throws InputError.
SweepFile read_sweep(const std::string& name_or_path, ScenarioLoader& loader);

/// The JSON Schema of sweep files.
std::string sweep_schema();

}  // namespace fuseloop
