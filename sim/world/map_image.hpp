// Reads the image of a map. The content decides the format, not the file's name.
#pragma once

#include <filesystem>
#include <string>

#include "sim/world/grey_image.hpp"

namespace fuseloop {

/// The file's bytes, undecoded. Throws InputError.
std::string read_map_image_bytes(const std::filesystem::path& file);

/// Reads PGM, PPM, PNG and BMP. Throws InputError.
GreyImage read_map_image(const std::filesystem::path& file);

}  // namespace fuseloop
