#pragma once

#include "fusion/core/image.hpp"

namespace fuseloop {

/// How an obstacle appears to a camera. Each of its edges is a face that stands on the ground.
struct Look {
  double height = 2;
  /// The cells of a face take these in turn, along each row and down each column.
  std::vector<Colour> colours{{150, 140, 125}};
  int columns = 1;
  int rows = 1;

  Colour colour_of(int column, int row) const {
    return colours[static_cast<std::size_t>(column + row) % colours.size()];
  }
};

}  // namespace fuseloop
