#include "fusion/control/registry.hpp"

#include "fusion/belief/bernoulli_rule.hpp"
#include "fusion/belief/shafer_rules.hpp"
#include "fusion/command/dynamic_window.hpp"
#include "fusion/command/inverse_fusion.hpp"
#include "fusion/control/pursuit.hpp"
#include "fusion/control/route.hpp"
#include "fusion/control/tape.hpp"
#include "fusion/control/wander.hpp"
#include "fusion/localization/diagnosis_localizer.hpp"
#include "fusion/localization/ekf_localizer.hpp"
#include "fusion/localization/particle_localizer.hpp"

namespace fuseloop {

Registry Registry::built_in() {
  Registry registry;
  registry.agents.add<Controller>(
      "controller", "The localiser, task, avoidance and belief rule that their tables describe.");

  registry.localizers.add<DiagnosisLocalizer>(
      "diagnosis", "The product over sightings (eq. 25), with a global search when it is lost.");
  registry.localizers.add<EkfLocalizer>("ekf", "A Kalman filter with gated nearest neighbours.");
  registry.localizers.add<ParticleLocalizer>("particle", "Monte Carlo localisation.");
  registry.localizers.add<DeadReckoning>("odometry", "Dead reckoning from the first guess.");

  registry.tasks.add<Hold>("hold", "Stay where it is.");
  registry.tasks.add<Drive>("drive", "Wish for one fixed command.");
  registry.tasks.add<Tape>("tape", "Wish for listed commands in turn.");
  registry.tasks.add<Wander>("wander", "Drive on, and back away when blocked.");
  registry.tasks.add<Route>("route", "Visit waypoints in order.");
  registry.tasks.add<GoTo>("goal",
                           "Find a way to one place. Without a memory, head straight for it.");
  registry.tasks.add<Pursuit>("pursue", "Search for the target, and drive up to it.");

  registry.avoidances.add<CommandFusion>("diagnosis", "The product of the experts (eq. 16).");
  registry.avoidances.add<InverseFusion>("inverse", "The same experts as inverse models (eq. 10).");
  registry.avoidances.add<DynamicWindow>("dwa",
                                         "The dynamic window approach, on the same readings.");
  registry.avoidances.add<NoAvoidance>("none", "The desired command, unchanged.");

  registry.belief_rules.add<AdaptiveRule>("adaptive",
                                          "Dempster's rule, then every mass raised to n.");
  registry.belief_rules.add<TermwiseRule>("adaptive_termwise",
                                          "Dempster's rule with every product raised to n.");
  registry.belief_rules.add<DempsterRule>("dempster", "Dempster's rule, which never forgets.");
  registry.belief_rules.add<BernoulliRule>("bernoulli",
                                           "The Bernoulli filter's probability of existence.");
  return registry;
}

}  // namespace fuseloop
