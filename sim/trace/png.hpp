#pragma once

#include <string>

#include "fusion/core/image.hpp"

namespace fuseloop {

/// The bytes of a PNG file.
std::string to_png(const Image& image);

}  // namespace fuseloop
