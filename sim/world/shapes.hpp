// Every obstacle is a set of solids, and every solid is a disc or a set of edges. So a concave
// polygon needs no splitting, and a map is just its outline.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "fusion/core/geometry.hpp"

namespace fuseloop {

struct OccupancyMap;

/// An edge from `from` to `to`, or, with a radius, a disc about both.
struct Piece {
  Vec2 from;
  Vec2 to;
  double radius = 0;
  std::uint32_t solid = 0;

  bool is_disc() const { return radius > 0; }
  Box bounds() const { return Box{from, from}.joined(to).grown(radius); }
};

/// What counts as one thing to collide with.
struct Solid {
  std::uint32_t owner = 0;  ///< Which obstacle, where several share one set of shapes.
  bool filled = false;      ///< Its edges enclose an area.
  double cell = kInfinity;  ///< In a map, the side of a cell.
};

struct Shapes {
  std::vector<Piece> pieces;
  std::vector<Solid> solids;

  void add_disc(Vec2 centre, double radius);
  void add_box(const Pose& centre, Vec2 size);
  void add_polygon(std::span<const Vec2> corners);
  void add_wall(std::span<const Vec2> points);
  /// The outline of the solid cells, in runs as long as they can be. Beyond the map is open ground.
  void add_map(const OccupancyMap& map, bool unknown_is_solid);
  void add_shapes(const Shapes& other, const Pose& pose, std::uint32_t owner);

 private:
  void begin_solid(bool filled) { solids.push_back({0, filled}); }
  void add_piece(Vec2 from, Vec2 to, double radius = 0) {
    pieces.push_back({from, to, radius, static_cast<std::uint32_t>(solids.size() - 1)});
  }
};

/// How many pieces add_map would add.
std::size_t outline_size(const OccupancyMap& map, bool unknown_is_solid);

/// The distance from a rectangle to a piece, both in one frame; 0 if they overlap.
double gap_between(const Box& box, const Piece& piece);

}  // namespace fuseloop
