#include "fusion/core/landmarks.hpp"

#include "tests/support/random_shapes.hpp"

namespace fuseloop::test {
namespace {

TEST_CASE("the landmark map finds what a loop over all points finds") {
  for_all(200, [] {
    std::vector<Vec2> points(static_cast<std::size_t>(any_integer(0, 80)));
    std::ranges::generate(points, [] { return any_point(20); });
    const LandmarkMap map(points, any_real(0.05, 30));
    const Vec2 centre = any_point(25);
    const double radius = any_real(0, 30);

    const auto distance = [&](Vec2 point) { return squared_norm(point - centre); };
    std::erase_if(points, [&](Vec2 point) { return distance(point) > square(radius); });
    std::ranges::sort(points, {}, distance);
    std::vector<Vec2> found;
    for (const std::size_t index : map.nearest_first(centre, radius)) {
      found.push_back(map.points()[index]);
    }
    RC_ASSERT(std::ranges::equal(found, points));
  });
}

}  // namespace
}  // namespace fuseloop::test
