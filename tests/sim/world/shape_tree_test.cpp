#include "sim/world/shape_tree.hpp"

#include "sim/world/ros_map.hpp"
#include "tests/support/random_shapes.hpp"

namespace fuseloop::test {
namespace {

TEST_CASE("the gap around a rectangle agrees with a brute-force twin") {
  for_all(200, [] {
    constexpr double kSpacing = 0.01;
    const Shapes shapes = any_shapes(14);
    const Transform pose(Pose{any_point(8), any_real(-kPi, kPi)});
    const Box box{{-0.3, -any_real(0.1, 1)}, {any_real(0.2, 2), 0.4}};
    const ShapeTree tree(shapes);
    RC_PRE(tree.solids_at(pose.origin).empty());

    double expected = kInfinity;
    for (const Vec2 point : outline_points(shapes, kSpacing)) {
      expected = std::min(expected, std::sqrt(box.squared_distance(pose.to_local(point))));
    }
    double gap = kInfinity;
    tree.search(pose, box, gap, [&](const Piece&, double found) { gap = found; });
    RC_ASSERT(gap <= expected + 1e-9);
    RC_ASSERT(gap >= expected - kSpacing);
  });
}

TEST_CASE("the outline of a turned map encloses exactly its solid cells") {
  for_all(40, [] {
    OccupancyMap map{{any_point(20), any_real(-kPi, kPi)}, any_real(0.02, 1), 7, 5, {}};
    for (std::size_t i = 0; i < map.width * map.height; ++i) {
      map.cells.push_back(static_cast<Occupancy>(any_integer(0, 2)));
    }
    const bool unknown_is_solid = any_integer(0, 1) == 1;
    Shapes shapes;
    shapes.add_map(map, unknown_is_solid);
    const ShapeTree tree(shapes);

    for (std::size_t i = 0; i < map.cells.size(); ++i) {
      const std::size_t row = i / map.width;
      const Vec2 cell{static_cast<double>(i % map.width) + 0.4, static_cast<double>(row) + 0.7};
      const bool solid = map.cells[i] == Occupancy::occupied ||
                         (unknown_is_solid && map.cells[i] == Occupancy::unknown);
      RC_ASSERT(!tree.solids_at(Transform(map.world_from_map) * (map.resolution * cell)).empty() ==
                solid);
    }
  });
}

}  // namespace
}  // namespace fuseloop::test
