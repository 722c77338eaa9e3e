#pragma once

#include <algorithm>

#include "fusion/core/image.hpp"
#include "fusion/core/random.hpp"

namespace fuseloop::test {

/// Random levels, also in the padding below each column, which must not matter.
inline Image random_image(int width, int height, RandomStream& random) {
  Image image(width, height);
  for (Plane& plane : image.channels) {
    std::generate(plane.column(0), plane.column(width),
                  [&] { return static_cast<std::uint8_t>(random.uniform(0, 256)); });
  }
  return image;
}

/// The pixels of a plane, column after column.
inline std::vector<int> levels_of(const Plane& plane) {
  std::vector<int> levels;
  for (int x = 0; x < plane.width(); ++x) {
    levels.insert(levels.end(), plane.column(x), plane.column(x) + plane.height());
  }
  return levels;
}

}  // namespace fuseloop::test
