#include "average_rule.hpp"
#include "cli/cli.hpp"
#include "comfort_expert.hpp"
#include "nudge_localizer.hpp"
#include "potential_agent.hpp"

// NOLINTNEXTLINE(bugprone-exception-escape): a name that is taken should end the program.
int main(int argc, char** argv) {
  auto registry = fuseloop::Registry::built_in();
  registry.agents.add<lab::PotentialAgent>("potential", "Follows a potential field.");
  registry.experts.add<lab::ComfortExpert>("comfort", "Takes bends gently.");
  registry.localizers.add<lab::NudgeLocalizer>("nudge", "Moves towards the nearest landmarks.");
  registry.belief_rules.add<lab::AverageRule>("average", "A running average of the match.");
  return fuseloop::run_command_line(argc, argv, std::move(registry));
}
