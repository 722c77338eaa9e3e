#include "render/text/test_text.hpp"

#include <fmt/format.h>

namespace fuseloop {
namespace {

constexpr std::size_t kPrintedFailures = 5;

std::string scenario_details(const TestedScenario& scenario) {
  std::string text;
  for (const std::string& note : scenario.notes) {
    text += fmt::format("      {}\n", note);
  }
  std::size_t failures = 0;
  for (const TestedRun& run : scenario.runs) {
    if (!run.problems.empty() && ++failures <= kPrintedFailures) {
      for (const std::string& problem : run.problems) {
        text += fmt::format("      seed {}: {}\n", run.seed, problem);
      }
      text += fmt::format("        {}\n", run.command);
    }
  }
  if (failures > kPrintedFailures) {
    text += fmt::format("      and {} more; --json and --junit list all\n",
                        failures - kPrintedFailures);
  }
  return printable(text);
}

}  // namespace

std::string test_text(const TestReport& report, const Style& style) {
  std::string text;
  for (const TestedScenario& scenario : report.scenarios) {
    const std::size_t runs = scenario.runs.size();
    const std::string count =
        runs > 0 ? fmt::format("{} of {}", runs - scenario.failed(), count_text(runs, "seed"))
                 : "not valid";
    text += fmt::format("{}  {} {}\n{}", scenario.passed() ? style.good("pass") : style.bad("FAIL"),
                        printable(scenario.file), style.faint("(" + count + ")"),
                        scenario_details(scenario));
  }
  const TestReport::Totals totals = report.totals();
  return text + fmt::format("\n{}, {} failed{}\n", count_text(totals.runs, "run"), totals.failed,
                            totals.invalid > 0
                                ? fmt::format("; {} of the scenarios not valid", totals.invalid)
                                : "");
}

}  // namespace fuseloop
