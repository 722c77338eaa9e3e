#pragma once

#include "fusion/tracking/colour_model.hpp"

namespace fuseloop {

/// A patch of the target's colours.
struct Patch {
  PixelBox box;
  Histogram shares{};  ///< Of the area in the image that the target would fill.
  double match = 0;
  bool too_narrow = false;  ///< For its height, as when one side is hidden.
  bool too_low = false;     ///< For its width.

  bool is_whole() const { return !too_narrow && !too_low; }
};

}  // namespace fuseloop
