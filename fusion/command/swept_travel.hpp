#pragma once

#include "fusion/core/geometry.hpp"

namespace fuseloop {

/// How far a robot drives forwards at a constant `curvature` before its `footprint` meets a fixed
/// `point` that starts outside it. Infinite if it never does. All in the robot's frame.
double travel_until(const Box& footprint, double curvature, Vec2 point);

/// The same, in reverse.
inline double reverse_travel_until(const Box& footprint, double curvature, Vec2 point) {
  const Box mirrored{{-footprint.high.x, footprint.low.y}, {-footprint.low.x, footprint.high.y}};
  return travel_until(mirrored, curvature, {-point.x, point.y});
}

}  // namespace fuseloop
