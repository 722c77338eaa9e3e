#pragma once

#include "fusion/control/registry.hpp"

namespace fuseloop {

class Display;
using DisplayOpener = std::unique_ptr<Display> (*)();

/// The whole fuseloop program, for scenarios that may name anything in `registry`.
/// Without `open_display`, `view` hands over to the program of the same name plus "-view".
/// Returns the exit code.
int run_command_line(int argc, const char* const* argv, Registry registry = Registry::built_in(),
                     DisplayOpener open_display = nullptr);

}  // namespace fuseloop
