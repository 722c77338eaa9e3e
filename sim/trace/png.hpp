#pragma once

#include <string>

#include "fusion/core/image.hpp"

namespace fuseloop {

/// The bytes of a PNG file.
std::string to_png(const Image& image);
/// The same for rows of pixels with a byte a channel; a fourth channel is opacity.
std::string to_png(const void* pixels, int width, int height, int channels);

}  // namespace fuseloop
