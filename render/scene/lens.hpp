#pragma once

#include "render/scene/canvas.hpp"

namespace fuseloop {

/// How a part of the world, with y up, appears in a box of the canvas, with y down.
struct Lens {
  Box screen;
  Vec2 centre;
  double scale = 1;  ///< Pixels a metre.

  static Lens showing(const Box& area, const Box& screen) {
    return {screen, area.centre(),
            std::min(screen.size().x / area.size().x, screen.size().y / area.size().y)};
  }

  Vec2 operator()(Vec2 point) const {
    return screen.centre() + scale * Vec2{point.x - centre.x, centre.y - point.y};
  }
  Points operator()(Points points, const Transform& world_from_points = {}) const {
    for (Vec2& point : points) {
      point = (*this)(world_from_points * point);
    }
    return points;
  }
  Vec2 to_world(Vec2 pixel) const {
    const Vec2 offset = 1 / scale * (pixel - screen.centre());
    return centre + Vec2{offset.x, -offset.y};
  }
  Box visible() const { return Box{}.joined(to_world(screen.low)).joined(to_world(screen.high)); }
};

}  // namespace fuseloop
