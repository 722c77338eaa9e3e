#pragma once

#include <filesystem>

#include "render/player/session.hpp"

namespace fuseloop {

/// Throws std::runtime_error if there is no display that SFML can use, or no font.
std::unique_ptr<Display> open_display(const std::filesystem::path& fonts);

}  // namespace fuseloop
