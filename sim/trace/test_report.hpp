// How scenarios fared as regression tests.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace fuseloop {

struct TestedRun {
  std::uint64_t seed = 0;
  double wall_time = 0;
  bool lost = false;  ///< It crashed, hung or ended in an error.
  std::vector<std::string> problems;
  std::vector<std::string> departures;  ///< From its golden result.
  std::string command;                  ///< Repeats it.

  bool failed() const { return !problems.empty() || !departures.empty(); }
  /// The problems, then the departures.
  std::vector<std::string> faults() const;
};

struct TestedScenario {
  std::string file;
  std::string error;  ///< Why it could not be run, if so.
  std::vector<std::string> notes;
  std::vector<TestedRun> runs;
  std::vector<std::string> changed_inputs;  ///< Since the golden result, if runs depart from it.
  std::vector<std::string> departures;      ///< Those of all runs, summarised.

  std::size_t failed() const;
  std::size_t lost() const;
  bool passed() const { return error.empty() && failed() == 0; }
};

struct TestReport {
  struct Totals {
    std::size_t runs = 0;
    std::size_t failed = 0;  ///< Lost runs count too.
    std::size_t lost = 0;
    std::size_t invalid = 0;  ///< Scenarios.
  };

  std::vector<TestedScenario> scenarios;
  std::vector<std::string> skipped;  ///< Each as "PATH: why".

  Totals totals() const;
  std::string to_json() const;
};

}  // namespace fuseloop
