#pragma once

#include "sim/world/shapes.hpp"
#include "tests/support/property.hpp"

namespace fuseloop::test {

inline Vec2 any_point(double extent) {
  return {any_real(-extent, extent), any_real(-extent, extent)};
}

/// Up to `most` discs, boxes and walls about the origin. For use inside a property.
inline Shapes any_shapes(int most) {
  Shapes shapes;
  for (int count = any_integer(1, most); count > 0; --count) {
    const Vec2 at = any_point(8);
    if (count % 3 == 0) {
      shapes.add_disc(at, any_real(0.01, 1));
    } else if (count % 3 == 1) {
      shapes.add_box({at, any_real(-kPi, kPi)}, {any_real(0.02, 2), any_real(0.02, 2)});
    } else {
      shapes.add_wall(std::array{at, at + any_point(4)});
    }
  }
  return shapes;
}

/// Points on every outline, at most `spacing` apart.
inline std::vector<Vec2> outline_points(const Shapes& shapes, double spacing) {
  std::vector<Vec2> points;
  for (const Piece& piece : shapes.pieces) {
    const double length = 2 * kPi * piece.radius + norm(piece.to - piece.from);
    const int gaps = 1 + static_cast<int>(length / spacing);
    for (int i = 0; i <= gaps; ++i) {
      const double share = static_cast<double>(i) / gaps;
      points.push_back(piece.from + (piece.is_disc() ? piece.radius * direction(2 * kPi * share)
                                                     : share * (piece.to - piece.from)));
    }
  }
  return points;
}

}  // namespace fuseloop::test
