#include "sim/sensors/sector_finder.hpp"

#include "tests/support/random_shapes.hpp"
#include "tests/support/targets.hpp"

namespace fuseloop::test {
namespace {

/// The brute-force twin, on points in the sensor's frame. A sector is widened by `slack` metres.
std::vector<double> nearest_points(const RangerSpec& spec, std::span<const Vec2> points,
                                   double slack) {
  std::vector<double> ranges(spec.sectors, spec.max_range);
  const double half_angle = spec.fov / static_cast<double>(spec.sectors) / 2;
  for (const Vec2 point : points) {
    const double range = norm(point);
    const double bearing = angle_of(point);
    for (std::size_t sector = 0; sector < spec.sectors; ++sector) {
      const double off_axis = wrap_angle(bearing - spec.bearing(static_cast<double>(sector) + 0.5));
      if (std::abs(off_axis) <= half_angle + 2 * slack / range) {
        ranges[sector] = std::min(ranges[sector], range);
      }
    }
  }
  return ranges;
}

World scene_of(Shapes shapes, const Pose& pose = {}) {
  return World(
      {Body{{"test"}, std::make_shared<const ShapeTree>(std::move(shapes)), {{{0, pose}}}}});
}

TEST_CASE("sector ranges agree with a brute-force twin, bit for bit on every target") {
  for_all(120, [] {
    constexpr double kSpacing = 0.01;
    RangerSpec spec;
    spec.sectors = static_cast<std::size_t>(any_integer(1, 13));
    spec.fov = std::min(any_real(0.2, 8), 2 * kPi);
    spec.max_range = any_real(2, 15);
    const Shapes shapes = any_shapes(14);
    const Pose world_from_body{any_point(3), any_real(-kPi, kPi)};
    const Pose sensor{any_point(5), any_real(-kPi, kPi)};
    const World world = scene_of(shapes, world_from_body);
    RC_PRE(!world.solid_at(sensor.position, {}));

    std::vector<Vec2> points = outline_points(shapes, kSpacing);
    const Transform sensor_from_body(between(sensor, world_from_body));
    for (Vec2& point : points) {
      point = sensor_from_body * point;
    }
    const auto at_most = nearest_points(spec, points, 0);
    const auto at_least = nearest_points(spec, points, kSpacing);
    const auto ranges = SectorFinder(spec).measure(world, Transform(sensor), {});
    for (std::size_t sector = 0; sector < spec.sectors; ++sector) {
      RC_ASSERT(ranges[sector] <= at_most[sector] + 1e-9);
      RC_ASSERT(ranges[sector] >= at_least[sector] - kSpacing);
    }
    for_each_vector_target(
        [&] { CHECK(SectorFinder(spec).measure(world, Transform(sensor), {}) == ranges); });
  });
}

TEST_CASE("a 2 cm post wholly inside a sector, at 9 m, gives its exact distance") {
  Shapes shapes;
  shapes.add_disc(9.01 * direction(0.1234), 0.01);
  const auto ranges = SectorFinder({}).measure(scene_of(shapes), {}, {});
  CHECK(ranges[4] == near(9, 1e-12));
  CHECK(std::ranges::count(ranges, 10) == 7);
}

}  // namespace
}  // namespace fuseloop::test
