#include "sim/scenario/scatter.hpp"

#include <fmt/format.h>

#include "sim/config/input_error.hpp"
#include "sim/world/shape_tree.hpp"

namespace fuseloop {
namespace {

/// To place one, and to place all.
constexpr int kMostTries = 10'000;
constexpr int kMostTriesInAll = 20'000'000;

ShapeTree tree_of_points(std::span<const Vec2> points) {
  Shapes shapes;
  for (const Vec2 point : points) {
    shapes.add_wall(std::array{point, point});
  }
  return ShapeTree(std::move(shapes));
}

}  // namespace

Box describe_area(Fields& fields, std::string_view doc, const std::optional<Box>& fallback) {
  Row bounds(4);
  const std::vector<Column> columns{{"x_min", kAnyCoordinate},
                                    {"y_min", kAnyCoordinate},
                                    {"x_max", kAnyCoordinate},
                                    {"y_max", kAnyCoordinate}};
  if (!fields.visit({"area", Field::Tuple{&bounds, columns}, doc, Presence::optional})) {
    if (!fallback) {
      fields.reject("area", "is missing; give [x_min, y_min, x_max, y_max], or a world.size");
    }
    return fallback.value_or(Box{});
  }
  const Box area{{bounds[0], bounds[1]}, {bounds[2], bounds[3]}};
  if (area.size().x < 0 || area.size().y < 0) {
    fields.reject("area", "must have its minima before its maxima");
  }
  return area;
}

Vec2 draw_within(const Box& area, RandomStream& random) {
  return {random.uniform(area.low.x, area.high.x), random.uniform(area.low.y, area.high.y)};
}

void Scatter::describe(Fields& fields, const std::optional<Box>& arena, double robot_reach) {
  fields.integer("count", count, unitless(0, 1e6), "How many.", Presence::required);
  place = fields.place("count");
  fields.either({"size", "radius"});
  fields.size("size", size, metres(0.001, 1e4), "The sides of each box.", Presence::optional);
  fields.real("radius", radius, metres(0.001, 1000),
              "The radius of each disc, in place of `size`.");
  fields.flag("rotate", rotate, "Give each box a random heading.");

  area = describe_area(fields, "Where their centres fall. Without it, the arena.", arena);
  clearance = 2 * robot_reach;
  fields.real(
      "clearance", clearance, metres(0, 1000),
      "Kept free around the start, the waypoints and the targets of teleports. The default "
      "is twice the distance to the robot's farthest corner, and it is never less than once.");
  clearance = std::max(clearance, 1.01 * robot_reach);
}

Shapes Scatter::draw(RandomStream random, std::span<const Vec2> keep_clear) const {
  const ShapeTree places = tree_of_points(keep_clear);
  const Box outline{-0.5 * size, 0.5 * size};
  const double reach = clearance + radius.value_or(0);
  int tries_left = kMostTriesInAll;
  const auto draw_pose = [&] {
    for (int attempt = 0; attempt < kMostTries && tries_left > 0; ++attempt, --tries_left) {
      const Pose pose{draw_within(area, random), rotate ? random.uniform(-kPi, kPi) : 0};
      bool clear = true;
      places.search(Transform(pose), outline, reach, [&](const Piece&, double) { clear = false; });
      if (clear) {
        return pose;
      }
    }
    throw InputError(fmt::format(
        "{}: there is no room {:.3g} m clear of the start and the waypoints; enlarge the area, or "
        "lower the clearance",
        place, clearance));
  };

  Shapes shapes;
  for (std::size_t i = 0; i < count; ++i) {
    const Pose pose = draw_pose();
    if (radius) {
      shapes.add_disc(pose.position, *radius);
    } else {
      shapes.add_box(pose, size);
    }
  }
  return shapes;
}

}  // namespace fuseloop
