#include "fusion/belief/mass_function.hpp"

#include "tests/support/property.hpp"

namespace fuseloop::test {
namespace {

constexpr Subset kA = 1;
constexpr Subset kB = 2;
constexpr Subset kC = 4;
constexpr Subset kD = 8;
constexpr Subset kFrame = 15;

MassFunction defined(const std::optional<MassFunction>& function) {
  return function ? *function : throw std::logic_error("total conflict");
}

/// Some of its mass is on the whole frame, so that no conflict is total.
MassFunction any_mass_function() {
  MassFunction function;
  double left = 1;
  for (int focus = any_integer(0, 5); focus > 0; --focus) {
    const double mass = left * any_real(0, 0.9);
    function.add(static_cast<Subset>(any_integer(1, kFrame)), mass);
    left -= mass;
  }
  function.add(kFrame, left);
  return function;
}

bool alike(const MassFunction& a, const MassFunction& b) {
  double difference = 0;
  for (Subset subset = 0; subset <= kFrame; ++subset) {
    difference += std::abs(a.mass(subset) - b.mass(subset));
  }
  return difference < 1e-12;
}

TEST_CASE("Dempster's rule gives the reference values") {
  const MassFunction first{{kA, 0.4}, {kB, 0.2}, {kA | kD, 0.1}, {kFrame, 0.3}};
  const MassFunction second{{kB, 0.5}, {kC, 0.2}, {kA | kC, 0.3}};
  CHECK(conflict(first, second) == near(0.45));
  CHECK(alike(defined(combine_dempster(first, second)),
              {{kA, 15.0 / 55}, {kB, 25.0 / 55}, {kC, 6.0 / 55}, {kA | kC, 9.0 / 55}}));
  CHECK(alike(
      defined(combine_dempster({{kA, 0.3}, {kB, 0.7}}, {{kA, 0.5}, {kB, 0.4}, {kA | kB, 0.1}})),
      {{kA, 18.0 / 53}, {kB, 35.0 / 53}}));
  CHECK(alike(defined(combine_dempster({{kA, 0.99}, {kC, 0.01}}, {{kB, 0.99}, {kC, 0.01}})),
              {{kC, 1}}));
}

TEST_CASE("belief, plausibility and the pignistic probability give the reference values") {
  const MassFunction function{{kA, 0.4}, {kB, 0.2}, {kA | kD, 0.1}, {kFrame, 0.3}};
  CHECK(function.belief(kA | kD) == near(0.5));
  CHECK(function.plausibility(kD) == near(0.4));
  CHECK(function.pignistic(kA) == near(0.525));
  CHECK(function.pignistic(kB) == near(0.275));
  CHECK(function.pignistic(kC) == near(0.075));
  CHECK(function.pignistic(kD) == near(0.125));
}

TEST_CASE("total conflict has no combination") {
  CHECK_FALSE(combine_dempster({{kA, 1}}, {{kB, 1}}));
  CHECK_FALSE(combine_adaptive({{kA, 1}}, {{kB, 1}}, 0.5));
  CHECK_FALSE(combine_termwise({{kA, 1}}, {{kB, 1}}, 0.5));
}

TEST_CASE(
    "Dempster's rule ignores order and vacuous evidence, and is both adaptive rules at n = 1") {
  for_all(100, [] {
    const MassFunction a = any_mass_function();
    const MassFunction b = any_mass_function();
    const MassFunction c = any_mass_function();
    const MassFunction both = defined(combine_dempster(a, b));
    RC_ASSERT(alike(defined(combine_dempster(both, c)),
                    defined(combine_dempster(defined(combine_dempster(c, b)), a))));
    RC_ASSERT(alike(defined(combine_dempster(a, {{kFrame, 1}})), a));
    RC_ASSERT(alike(defined(combine_adaptive(a, b, 1)), both));
    RC_ASSERT(alike(defined(combine_termwise(a, b, 1)), both));
  });
}

TEST_CASE("both readings of the adaptive rule give the reference step") {
  const MassFunction past{{kA, 0.8}, {kA | kB, 0.2}};
  const MassFunction current{{kA, 0.7}, {kA | kB, 0.3}};
  CHECK(defined(combine_adaptive(past, current, 0.5)).belief(kA) == near(0.798310407));
  CHECK(defined(combine_termwise(past, current, 0.5)).belief(kA) == near(0.868118692));
}

}  // namespace
}  // namespace fuseloop::test
