#include "fusion/core/geometry.hpp"

#include "tests/support/property.hpp"

namespace fuseloop::test {
namespace {

Pose any_pose() { return {{any_real(-50, 50), any_real(-50, 50)}, any_real(-kPi, kPi)}; }

bool alike(const Pose& a, const Pose& b) {
  return norm(a.position - b.position) < 1e-9 && std::abs(wrap_angle(a.heading - b.heading)) < 1e-9;
}

TEST_CASE("poses form a group") {
  for_all(200, [] {
    const Pose a = any_pose();
    const Pose b = any_pose();
    const Pose c = any_pose();
    RC_ASSERT(alike((a * b) * c, a * (b * c)));
    RC_ASSERT(alike(a * inverse(a), Pose{}));
    RC_ASSERT(alike(a * between(a, b), b));
  });
}

TEST_CASE("two halves of an arc make the whole") {
  for_all(200, [] {
    const double length = any_real(-10, 10);
    const double turn = any_real(-6, 6);
    const Pose half = along_arc(length / 2, turn / 2);
    RC_ASSERT(alike(half * half, along_arc(length, turn)));
  });
  CHECK(alike(along_arc(kPi, kPi / 2), {{2, 2}, kPi / 2}));
}

}  // namespace
}  // namespace fuseloop::test
