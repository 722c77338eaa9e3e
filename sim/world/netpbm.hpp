// PGM and PPM images, plain (P2, P3) and binary (P5, P6). stb_image lacks the plain ones; in the
// others it ignores the maximum value, swaps the bytes of 16-bit samples and misses truncation.
#pragma once

#include <string_view>

#include "sim/world/grey_image.hpp"

namespace fuseloop {

bool is_netpbm(std::string_view bytes);

/// For bytes that pass is_netpbm. Throws ImageFault.
GreyImage decode_netpbm(std::string_view bytes);

}  // namespace fuseloop
