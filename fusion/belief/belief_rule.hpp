#pragma once

#include "fusion/core/kinds.hpp"

namespace fuseloop {

/// What one frame says about the object that is being tracked.
struct Glimpse {
  double match = 0;  ///< The paper's current belief: under 1, and 0 for a miss.
  double n = 1;      ///< The information state, from pessimistic near 0 to optimistic at 1.
};

/// Combines evidence over time into the total belief that the object is the target.
class BeliefRule {
 public:
  virtual ~BeliefRule() = default;

  /// Forgets all, for a new object.
  virtual void restart() = 0;
  virtual void update(Glimpse glimpse) = 0;
  virtual double total() const = 0;
  /// Whether too little is left to act on.
  virtual bool is_vacuous() const = 0;
};

}  // namespace fuseloop
