#include "fusion/command/swept_travel.hpp"

namespace fuseloop {
namespace {

/// How far `start` circles clockwise about the origin until it enters `box`, in radians.
double clockwise_turn_into(const Box& box, Vec2 start) {
  const double squared_radius = squared_norm(start);
  const Vec2 farthest{std::max(-box.low.x, box.high.x), std::max(-box.low.y, box.high.y)};
  if (squared_radius < box.squared_distance({}) || squared_radius > squared_norm(farthest)) {
    return kInfinity;
  }

  double first = kInfinity;
  const auto try_entry = [&](Vec2 entry) {
    if (box.contains(entry)) {
      const double turn = portable::atan2(cross(entry, start), dot(entry, start));
      first = std::min(first, turn < 0 ? turn + 2 * kPi : turn);
    }
  };
  // The circle crosses the line of each side twice, and only once inwards. Where it does not reach
  // the line, the root is not a number and no box contains it.
  const auto other = [&](double coordinate) {
    return std::sqrt(squared_radius - square(coordinate));
  };
  try_entry({box.high.x, -other(box.high.x)});
  try_entry({box.low.x, other(box.low.x)});
  try_entry({other(box.high.y), box.high.y});
  try_entry({-other(box.low.y), box.low.y});
  return first;
}

}  // namespace

double travel_until(const Box& footprint, double curvature, Vec2 point) {
  if (curvature == 0) {
    const bool ahead =
        point.x >= footprint.high.x && footprint.contains({footprint.high.x, point.y});
    return ahead ? point.x - footprint.high.x : kInfinity;
  }
  if (curvature < 0) {
    const Box mirrored{{footprint.low.x, -footprint.high.y}, {footprint.high.x, -footprint.low.y}};
    return travel_until(mirrored, -curvature, {point.x, -point.y});
  }
  // Seen from the robot, the point circles the centre of the turn.
  const Vec2 centre{0, 1 / curvature};
  const Box about_centre{footprint.low - centre, footprint.high - centre};
  return centre.y * clockwise_turn_into(about_centre, point - centre);
}

}  // namespace fuseloop
