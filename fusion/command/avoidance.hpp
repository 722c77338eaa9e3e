#pragma once

#include "fusion/core/kinds.hpp"
#include "fusion/core/signals.hpp"
#include "fusion/core/situation.hpp"

namespace fuseloop {

/// Turns the task's wish into the command that the car gets.
class Avoidance {
 public:
  virtual ~Avoidance() = default;

  virtual Command choose(const Situation& situation, Command desired) = 0;
  virtual void publish(Signals& /*signals*/) const {}
};

class NoAvoidance final : public Avoidance {
 public:
  using Options = NoOptions;

  NoAvoidance(const Options& /*options*/, const Briefing& /*briefing*/) {}

  Command choose(const Situation& /*situation*/, Command desired) override { return desired; }
};

}  // namespace fuseloop
