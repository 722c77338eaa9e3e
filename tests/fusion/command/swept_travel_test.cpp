#include "fusion/command/swept_travel.hpp"

#include "tests/support/property.hpp"

namespace fuseloop::test {
namespace {

constexpr double kMarchStep = 0.004;
constexpr double kMarchLimit = 6;

double march_until(const Box& footprint, double curvature, Vec2 point, double sign) {
  for (int step = 0; step * kMarchStep < kMarchLimit; ++step) {
    const double length = sign * step * kMarchStep;
    if (footprint.contains(Transform(along_arc(length, length * curvature)).to_local(point))) {
      return step * kMarchStep;
    }
  }
  return kInfinity;
}

TEST_CASE("travel until a point agrees with marching along the arc") {
  for_all(300, [] {
    const double half_width = any_real(0.1, 0.7);
    const Box footprint{{-any_real(0, 0.5), -half_width}, {any_real(0.3, 1.6), half_width}};
    const double curvature = any_integer(-6, 6) * 0.5;
    const Vec2 point{any_real(-2, 3), any_real(-2, 2)};
    const double sign = any_integer(0, 1) == 0 ? 1 : -1;
    RC_PRE(!footprint.grown(0.02).contains(point));

    const double travel =
        (sign > 0 ? travel_until : reverse_travel_until)(footprint, curvature, point);
    // Marching may step over a corner, but not over the corner of a larger body.
    RC_ASSERT(travel <= march_until(footprint, curvature, point, sign));
    RC_ASSERT(travel > kMarchLimit - 0.1 ||
              travel >= march_until(footprint.grown(0.02), curvature, point, sign) - kMarchStep);
  });
}

}  // namespace
}  // namespace fuseloop::test
