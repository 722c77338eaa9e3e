// The reference values are fuzzylite 6.0's, with a centroid of 20,000 steps.
#include "fusion/belief/fuzzy_controller.hpp"

#include "tests/support/catch.hpp"

namespace fuseloop::test {
namespace {

TEST_CASE("the fuzzy controller agrees with fuzzylite") {
  const auto [error, speed, usual, changed] = GENERATE(table<double, double, double, double>({
      {0, -1, 0.833333, 0.833333},
      {0, 0, 0.8, 0.875},
      {0, 1, 0.166667, 0.166667},
      {1, -1, 0.5, 0.5},
      {1, 0, 0.2, 0.2},
      {1, 1, 0.5, 0.5},
      {0.45, 0, 0.604621, 0.476886},
      {0.55, 0.1, 0.5, 0.314449},
      {0.7, -0.3, 0.339385, 0.259743},
      {0.1, 0.35, 0.560667, 0.516935},
      {0.4, 0.45, 0.345714, 0.415680},
      {0.62, -0.42, 0.510593, 0.394141},
  }));
  FuzzyController::Options options;
  CHECK(FuzzyController(options).n(error, speed) == near(usual, 5e-4));
  options.localization[0] = {0, 0, 0.1, 0.6};
  options.table[1] = FuzzyController::Outlook::very_optimistic;
  CHECK(FuzzyController(options).n(error, speed) == near(changed, 5e-4));
}

TEST_CASE("inputs beyond the fuzzy sets count as their ends, and a gap between them is neutral") {
  FuzzyController::Options options;
  CHECK(FuzzyController(options).n(-1, 1e6) == near(1.0 / 6, 5e-4));
  options.viewpoint[1] = {-0.1, 0, 0, 0.1};
  CHECK(FuzzyController(options).n(0, 0.2) == 0.5);
}

}  // namespace
}  // namespace fuseloop::test
