#pragma once

#include <hwy/targets.h>

#include "tests/support/catch.hpp"

namespace fuseloop::test {

/// Runs `body` once for each instruction set that was compiled and that this processor has.
template <typename Body>
void for_each_vector_target(Body body) {
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    INFO("on " << hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    body();
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace fuseloop::test
