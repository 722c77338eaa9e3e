#include "fusion/core/random.hpp"

#include "tests/support/catch.hpp"

namespace fuseloop::test {
namespace {

TEST_CASE("a stream depends on its seed and its name") {
  const double first = RandomStream(1, "a").uniform();
  CHECK(RandomStream(1, "a").uniform() == first);
  CHECK(RandomStream(2, "a").uniform() != first);
  CHECK(RandomStream(1, "b").uniform() != first);
}

TEST_CASE("normal draws have the normal's moments, and are not correlated") {
  constexpr int kDraws = 100'000;
  RandomStream random(3, "test");
  std::array<double, 4> sums{};
  double previous = 0;
  for (int i = 0; i < kDraws; ++i) {
    const double x = random.normal();
    sums = {sums[0] + x, sums[1] + x * x, sums[2] + x * x * x * x, sums[3] + x * previous};
    previous = x;
  }
  CHECK(sums[0] / kDraws == near(0, 0.01));
  CHECK(sums[1] / kDraws == near(1, 0.015));
  CHECK(sums[2] / kDraws == near(3, 0.1));
  CHECK(sums[3] / kDraws == near(0, 0.01));
}

}  // namespace
}  // namespace fuseloop::test
