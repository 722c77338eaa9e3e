#include "sim/world/shapes.hpp"

#include "sim/world/ros_map.hpp"

namespace fuseloop {
namespace {

/// Calls emit(line, start, end) for each stretch of a grid line along which the same side is solid.
/// is_solid(across, along) must accept an index one outside the grid.
void trace_runs(std::ptrdiff_t lines, std::ptrdiff_t length, auto is_solid, auto emit) {
  for (std::ptrdiff_t line = 0; line <= lines; ++line) {
    int run_side = 0;
    std::ptrdiff_t run_start = 0;
    for (std::ptrdiff_t along = 0; along <= length; ++along) {
      const int side = is_solid(line, along) - is_solid(line - 1, along);
      if (side == run_side) {
        continue;
      }
      if (run_side != 0) {
        emit(line, run_start, along);
      }
      run_side = side;
      run_start = along;
    }
  }
}

/// A function of x and y that is 1 in a solid cell, and else 0.
auto solid_cells(const OccupancyMap& map, bool unknown_is_solid) {
  return [&map, unknown_is_solid, width = static_cast<std::ptrdiff_t>(map.width),
          height = static_cast<std::ptrdiff_t>(map.height)](std::ptrdiff_t x, std::ptrdiff_t y) {
    if (x < 0 || y < 0 || x >= width || y >= height) {
      return 0;
    }
    const Occupancy cell = map.cells[static_cast<std::size_t>(y * width + x)];
    return cell == Occupancy::occupied || (unknown_is_solid && cell == Occupancy::unknown) ? 1 : 0;
  };
}

bool edge_crosses(const Box& box, Vec2 from, Vec2 to) {
  const Vec2 half = 0.5 * box.size();
  const Vec2 middle = 0.5 * (from + to) - box.centre();
  const Vec2 arm = 0.5 * (to - from);
  return std::abs(middle.x) <= half.x + std::abs(arm.x) &&
         std::abs(middle.y) <= half.y + std::abs(arm.y) &&
         std::abs(cross(middle, arm)) <= half.x * std::abs(arm.y) + half.y * std::abs(arm.x);
}

}  // namespace

void Shapes::add_disc(Vec2 centre, double radius) {
  begin_solid(false);
  add_piece(centre, centre, radius);
}

void Shapes::add_box(const Pose& centre, Vec2 size) {
  std::array<Vec2, 4> corners = Box{-0.5 * size, 0.5 * size}.corners();
  const Transform placement(centre);
  for (Vec2& corner : corners) {
    corner = placement * corner;
  }
  add_polygon(corners);
}

void Shapes::add_polygon(std::span<const Vec2> corners) {
  add_wall(corners);
  add_piece(corners.back(), corners.front());
  solids.back().filled = true;
}

void Shapes::add_wall(std::span<const Vec2> points) {
  begin_solid(false);
  for (std::size_t i = 1; i < points.size(); ++i) {
    add_piece(points[i - 1], points[i]);
  }
}

void Shapes::add_map(const OccupancyMap& map, bool unknown_is_solid) {
  const auto width = static_cast<std::ptrdiff_t>(map.width);
  const auto height = static_cast<std::ptrdiff_t>(map.height);
  const auto is_solid = solid_cells(map, unknown_is_solid);
  const Transform world_from_map(map.world_from_map);
  const auto corner = [&](std::ptrdiff_t x, std::ptrdiff_t y) {
    return world_from_map * (map.resolution * Vec2{static_cast<double>(x), static_cast<double>(y)});
  };

  begin_solid(true);
  solids.back().cell = map.resolution;
  trace_runs(
      height, width, [&](auto y, auto x) { return is_solid(x, y); },
      [&](auto y, auto start, auto end) { add_piece(corner(start, y), corner(end, y)); });
  trace_runs(width, height, is_solid,
             [&](auto x, auto start, auto end) { add_piece(corner(x, start), corner(x, end)); });
}

void Shapes::add_shapes(const Shapes& other, const Pose& pose, std::uint32_t owner) {
  const Transform placement(pose);
  const auto first_solid = static_cast<std::uint32_t>(solids.size());
  for (const Piece& piece : other.pieces) {
    pieces.push_back(
        {placement * piece.from, placement * piece.to, piece.radius, first_solid + piece.solid});
  }
  for (const Solid& solid : other.solids) {
    solids.push_back({owner, solid.filled, solid.cell});
  }
}

std::size_t outline_size(const OccupancyMap& map, bool unknown_is_solid) {
  const auto is_solid = solid_cells(map, unknown_is_solid);
  std::size_t level_edges = 0;
  trace_runs(
      static_cast<std::ptrdiff_t>(map.height), static_cast<std::ptrdiff_t>(map.width),
      [&](auto y, auto x) { return is_solid(x, y); }, [&](auto...) { ++level_edges; });
  return 2 * level_edges;  // Level and upright edges take turns.
}

double gap_between(const Box& box, const Piece& piece) {
  if (piece.is_disc()) {
    return std::max(std::sqrt(box.squared_distance(piece.from)) - piece.radius, 0.0);
  }
  if (edge_crosses(box, piece.from, piece.to)) {
    return 0;
  }
  // Of the box's corners, only the one nearest to the edge's line can beat the edge's ends.
  const Vec2 along = piece.to - piece.from;
  const double side = cross(along, box.centre() - piece.from);
  const Vec2 corner{side * along.y > 0 ? box.high.x : box.low.x,
                    side * along.x > 0 ? box.low.y : box.high.y};
  return std::sqrt(
      std::min({box.squared_distance(piece.from), box.squared_distance(piece.to),
                box.squared_distance(nearest_on_segment(piece.from, piece.to, corner))}));
}

}  // namespace fuseloop
