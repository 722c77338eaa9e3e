#include "cli/command.hpp"

#include <cstring>
#include <iostream>

#include <fmt/format.h>

#include "render/text/style.hpp"
#include "sim/config/input_error.hpp"

namespace fuseloop {

std::vector<Argument> ScenarioArguments::with(std::vector<Argument> others) {
  others.insert(
      others.begin(),
      {{"SCENARIO", "", "A file, a run folder, or the name of a bundled scenario", &scenario, true},
       {"--seed", "N", "The seed, in place of the scenario's", &seed},
       {"--set", "KEY=VALUE", "Override a key, as in robot.max_speed=2", &overrides}});
  return others;
}

Scenario ScenarioArguments::load(ScenarioLoader& loader) const {
  std::vector<std::string> assignments = overrides;
  if (seed) {
    assignments.push_back("seed=" + *seed);
  }
  Scenario loaded = loader.load(scenario, assignments);
  print_notes(loaded.resolved.notes);
  return loaded;
}

void print_notes(std::span<const std::string> notes) {
  for (const std::string& note : notes) {
    std::cerr << "note: " << printable(note) << '\n';
  }
}

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw InputError(fmt::format("standard output cannot be written: {}", std::strerror(errno)));
  }
}

}  // namespace fuseloop
