#pragma once

#include "fusion/control/registry.hpp"

namespace fuseloop {

/// The whole fuseloop program, for scenarios that may name anything in `registry`.
/// Returns the exit code.
int run_command_line(int argc, const char* const* argv, Registry registry = Registry::built_in());

}  // namespace fuseloop
