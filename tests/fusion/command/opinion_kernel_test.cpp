#include "fusion/core/random.hpp"
#include "tests/fusion/command/scalar_fusion.hpp"
#include "tests/support/targets.hpp"

namespace fuseloop::test {
namespace {

TEST_CASE("the fusion kernel agrees with its scalar twin, bit for bit on every target") {
  RandomStream random(1, "test");
  for (int trial = 0; trial < 50; ++trial) {
    const FusionCase input =
        random_fusion_case([&](double low, double high) { return random.uniform(low, high); });
    ScalarProduct expected{};
    const Cell expected_peak = scalar_fusion(input, expected);

    Opinion product{};
    REQUIRE(vector_fusion(input, product) == expected_peak);
    double worst = 0;
    int wrong_vetoes = 0;
    for (std::size_t row = 0; row < kSpeedCount; ++row) {
      for (std::size_t column = 0; column < kSteeringCount; ++column) {
        const double value = std::exp(static_cast<double>(product[row][column]));
        const double twin = expected[row][column];
        wrong_vetoes += (value == 0) != (twin == 0) ? 1 : 0;
        worst = std::max(worst, twin > 0 ? std::abs(value / twin - 1) : 0);
      }
    }
    CHECK(wrong_vetoes == 0);
    CHECK(worst < 1e-4);

    for_each_vector_target([&] {
      Opinion again{};
      CHECK(vector_fusion(input, again) == expected_peak);
      CHECK((again == product));
    });
  }
}

TEST_CASE("the peak is the first of equals, never the spare lane, and nothing under a total veto") {
  for_each_vector_target([] {
    Opinion opinion{};
    for (BySteering& row : opinion) {
      row.fill(kVeto);
      row.back() = 1;
    }
    CHECK_FALSE(find_peak(opinion));
    opinion[7][30] = opinion[7][21] = opinion[9][2] = -3;
    CHECK(find_peak(opinion) == Cell{7, 21});
  });
}

}  // namespace
}  // namespace fuseloop::test
