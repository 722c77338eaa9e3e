#pragma once

#include "fusion/core/fields.hpp"

namespace fuseloop {

/// A point that looks like a landmark. It moves straight, and rebounds from the sides of `area`.
struct Decoy {
  Vec2 start;
  Vec2 velocity;
  Box area;

  Vec2 at(Time time) const {
    if (velocity == Vec2{}) {
      return start;
    }
    const auto folded = [](double way, double width) {
      return width > 0 ? std::abs(std::remainder(way, 2 * width)) : 0;
    };
    const Vec2 way = start - area.low + to_seconds(time) * velocity;
    return area.low + Vec2{folded(way.x, area.size().x), folded(way.y, area.size().y)};
  }
};

}  // namespace fuseloop
