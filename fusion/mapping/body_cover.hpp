#pragma once

#include <vector>

#include "fusion/core/geometry.hpp"

namespace fuseloop {

/// A ring of equal discs that covers the outline of a body, and sticks out by a twentieth of its
/// width. Whatever enters the body must first enter one of them.
struct BodyCover {
  Box inner;  ///< The discs' centres lie on its outline.
  std::vector<Vec2> centres;
  double radius = 0;
  double step = 0;  ///< The farthest that a disc may move between two checks.

  explicit BodyCover(const Box& body);
};

}  // namespace fuseloop
