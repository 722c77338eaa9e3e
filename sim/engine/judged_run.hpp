#pragma once

#include "sim/run/simulation.hpp"
#include "sim/trace/digest.hpp"

namespace fuseloop {

/// A simulation with the recorders that give its result. The scenario must outlive it.
class JudgedRun {
 public:
  JudgedRun(const Scenario& scenario, std::uint64_t seed);

  /// As things stand. It has no wall time, and without an outcome no claim about one is met.
  RunResult result(std::optional<Outcome> outcome) const;

  Simulation simulation;

 private:
  const Scenario& scenario_;
  std::uint64_t seed_;
  ExpectationChecker expectations_;
  Digest digest_;
};

}  // namespace fuseloop
