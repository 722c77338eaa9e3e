#include "sim/robot/foremost_pieces.hpp"

#include <map>

namespace fuseloop {
namespace {

constexpr double kPartsOfSide = 8;
constexpr double kDirections = 16;

/// Where on the footprint a piece would touch, and from which direction, as whole numbers.
std::array<double, 3> approach_of(const Piece& piece, const Box& footprint) {
  Vec2 nearest = piece.from;
  if (!piece.is_disc()) {
    for (const Vec2 corner : footprint.corners()) {
      const Vec2 point = nearest_on_segment(piece.from, piece.to, corner);
      if (footprint.squared_distance(point) < footprint.squared_distance(nearest)) {
        nearest = point;
      }
    }
  }
  const Vec2 contact{std::clamp(nearest.x, footprint.low.x, footprint.high.x),
                     std::clamp(nearest.y, footprint.low.y, footprint.high.y)};
  const Vec2 along = piece.to - piece.from;
  const Vec2 normal = piece.is_disc() ? nearest - contact : Vec2{along.y, -along.x};
  const Vec2 offset = contact - footprint.low;
  return {std::round(kPartsOfSide * offset.x / footprint.size().x),
          std::round(kPartsOfSide * offset.y / footprint.size().y),
          std::round(kDirections * angle_of(normal) / (2 * kPi))};
}

}  // namespace

std::vector<NearbyPiece> foremost_pieces(std::span<const NearbyPiece> pieces,
                                         const Box& footprint) {
  std::map<std::array<double, 3>, std::size_t> nearest;
  for (std::size_t index = 0; index < pieces.size(); ++index) {
    std::size_t& held =
        nearest.try_emplace(approach_of(pieces[index].piece, footprint), index).first->second;
    held = pieces[index].gap < pieces[held].gap ? index : held;
  }
  std::vector<bool> is_foremost(pieces.size());
  for (const auto& [approach, index] : nearest) {
    is_foremost[index] = true;
  }
  std::vector<NearbyPiece> foremost;
  foremost.reserve(nearest.size());
  for (std::size_t index = 0; index < pieces.size(); ++index) {
    if (is_foremost[index]) {
      foremost.push_back(pieces[index]);
    }
  }
  return foremost;
}

}  // namespace fuseloop
