// Seeded property tests: RapidCheck finds and shrinks the case, Catch2 reports it.
#pragma once

#include <sstream>

#include <rapidcheck.h>

#include "tests/support/catch.hpp"

namespace fuseloop::test {

/// Draws a real from [low, high]. For use inside a property.
inline double any_real(double low, double high) {
  constexpr int kSteps = 1 << 30;
  const int step = *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, kSteps + 1));
  return low + (high - low) * step / kSteps;
}

/// Draws an integer from [low, high]. For use inside a property.
inline int any_integer(int low, int high) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(low, high + 1));
}

/// Requires that the RC_ASSERTs of `property` hold in `cases` cases, the same ones every time.
template <typename Property>
void for_all(int cases, Property property) {
  rc::detail::TestParams parameters;
  parameters.seed = 1;
  parameters.maxSuccess = cases;
  const auto result = rc::detail::checkTestable(property, rc::detail::TestMetadata{}, parameters);
  std::ostringstream report;
  rc::detail::printResultMessage(result, report);
  INFO(report.str());
  REQUIRE(result.template is<rc::detail::SuccessResult>());
}

}  // namespace fuseloop::test
