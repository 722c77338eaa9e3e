#pragma once

#include "fusion/belief/belief_rule.hpp"
#include "fusion/command/expert.hpp"
#include "fusion/control/controller.hpp"

namespace fuseloop {

/// The components that scenarios can name. Add to it to extend fuseloop.
struct Registry {
  Kinds<Agent, RobotAndParts> agents;
  Kinds<Localizer> localizers;
  Kinds<Task> tasks;
  Kinds<Avoidance, RobotAndExperts> avoidances;
  Kinds<Expert> experts;  ///< Beyond those that the product of eq. 16 always has.
  Kinds<BeliefRule> belief_rules;

  static Registry built_in();
};

}  // namespace fuseloop
