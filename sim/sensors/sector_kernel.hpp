// The exact nearest point in each of several wedges about one apex. Each wedge has a vector lane,
// and all descend the shape tree together, nearest first. Lanes never mix, and so each instruction
// set gives the same bits.
#pragma once

#include "sim/world/shape_tree.hpp"

namespace fuseloop {

/// Each is narrower than a half turn, and runs counter-clockwise from its right to its left edge.
struct Wedges {
  static constexpr std::size_t kCapacity = 64;
  struct alignas(64) Lanes : std::array<double, kCapacity> {};

  std::size_t count = 0;
  Lanes right_x{};
  Lanes right_y{};
  Lanes left_x{};
  Lanes left_y{};
};

/// Lowers each of `squared_distances` to that of the wedge's nearest point on a piece. The lanes
/// from `count` on must hold 0.
void find_nearest_in_wedges(const ShapeTree& tree, const Transform& tree_from_apex,
                            const Wedges& wedges, Wedges::Lanes& squared_distances);

}  // namespace fuseloop
