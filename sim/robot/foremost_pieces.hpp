#pragma once

#include "sim/world/shapes.hpp"

namespace fuseloop {

struct NearbyPiece {
  std::uint32_t body = 0;
  Piece piece;  ///< In the car's frame.
  double gap = 0;
};

/// Of the pieces that face the same part of the footprint from the same direction, only the
/// nearest, since the car meets that one first. They keep their order.
std::vector<NearbyPiece> foremost_pieces(std::span<const NearbyPiece> pieces, const Box& footprint);

}  // namespace fuseloop
