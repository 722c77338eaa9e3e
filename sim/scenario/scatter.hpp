#pragma once

#include "fusion/core/fields.hpp"
#include "fusion/core/random.hpp"
#include "sim/world/shapes.hpp"

namespace fuseloop {

/// Declares `area`, which is required if there is no fallback.
Box describe_area(Fields& fields, std::string_view doc, const std::optional<Box>& fallback);
Vec2 draw_within(const Box& area, RandomStream& random);

/// Like obstacles, placed anew for each seed.
struct Scatter {
  std::size_t count = 0;
  Vec2 size;
  std::optional<double> radius;
  bool rotate = false;
  Box area;
  double clearance = 0;
  std::string place;  ///< Where its count was written.

  void describe(Fields& fields, const std::optional<Box>& arena, double robot_reach);

  /// None comes within `clearance` of a place in `keep_clear`. Throws InputError if there is no
  /// room.
  Shapes draw(RandomStream random, std::span<const Vec2> keep_clear) const;
};

}  // namespace fuseloop
