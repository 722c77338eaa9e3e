#pragma once

#include "fusion/core/kinds.hpp"
#include "fusion/core/signals.hpp"
#include "fusion/core/situation.hpp"

namespace fuseloop {

class Expert;

/// What an avoidance's options may depend on. One that has no use for experts takes a RobotSpec.
struct RobotAndExperts : RobotSpec {
  const Kinds<Expert>& experts;
};

/// Turns the task's wish into the command that the car gets.
class Avoidance {
 public:
  virtual ~Avoidance() = default;

  virtual Command choose(const Situation& situation, const Wish& wish) = 0;
  /// If not, the robot keeps no memory, and its task does not plan.
  virtual bool can_use_memory() const { return true; }
  virtual void publish(Signals& /*signals*/) const {}
};

class NoAvoidance final : public Avoidance {
 public:
  using Options = NoOptions;

  NoAvoidance(const Options& /*options*/, const Briefing& /*briefing*/) {}

  Command choose(const Situation& /*situation*/, const Wish& wish) override { return wish.command; }
  bool can_use_memory() const override { return false; }
};

}  // namespace fuseloop
