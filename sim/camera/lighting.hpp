// What becomes of a colour on its way to the camera.
#pragma once

#include "fusion/core/geometry.hpp"
#include "fusion/core/image.hpp"

namespace fuseloop {

inline constexpr Colour kSkyColour{196, 206, 218};
inline constexpr Colour kGroundColour{104, 104, 100};
/// The direction of the sun, in the world frame.
inline constexpr Vec2 kSun{0, 1};

/// The light on a face, from the cosine between its normal and the sun.
constexpr double shade(double towards_sun) { return 0.9 + 0.1 * towards_sun; }

struct Lighting {
  double gain = 1;
  double max_range = 1;

  Colour seen(Colour colour, double light, double depth) const {
    const double haze = std::min(square(depth / max_range), 1.0);
    for (std::size_t channel = 0; channel < colour.size(); ++channel) {
      const double level = (1 - haze) * light * colour[channel] + haze * kSkyColour[channel];
      colour[channel] = static_cast<std::uint8_t>(std::min(gain * level, 255.0));
    }
    return colour;
  }
};

}  // namespace fuseloop
