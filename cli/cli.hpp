#pragma once

#include "fusion/control/registry.hpp"
#include "sim/scenario/bundle.hpp"

namespace fuseloop {

class Display;
using DisplayOpener = std::unique_ptr<Display> (*)(const std::filesystem::path& fonts);

// Linking fuseloop::viewer defines this, so that one `main` serves with and without a window.
#ifdef FUSELOOP_VIEWER
std::unique_ptr<Display> open_display(const std::filesystem::path& fonts);
constexpr DisplayOpener kLinkedDisplay = open_display;
#else
constexpr DisplayOpener kLinkedDisplay = nullptr;
#endif

/// The whole fuseloop program, for scenarios that may name anything in `registry`.
/// Without `open_display`, `view` hands over to the program of the same name plus "-view".
/// Returns the exit code.
int run_command_line(int argc, const char* const* argv, Registry registry = Registry::built_in(),
                     DisplayOpener open_display = kLinkedDisplay, Bundle bundle = Bundle());

}  // namespace fuseloop
