#include "render/text/test_text.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace fuseloop {
namespace {

constexpr std::size_t kPrintedFailures = 5;

std::string indented_lines(const std::vector<std::string>& lines) {
  std::string text;
  for (const std::string& line : lines) {
    text += fmt::format("      {}\n", line);
  }
  return text;
}

std::string departure_text(const TestedScenario& scenario) {
  const auto departs = [](const TestedRun& run) { return !run.departures.empty(); };
  const auto first = std::ranges::find_if(scenario.runs, departs);
  if (first == scenario.runs.end()) {
    return "";
  }
  std::string text = fmt::format("      {} of {} left the golden result:\n",
                                 std::ranges::count_if(scenario.runs, departs),
                                 count_text(scenario.runs.size(), "seed"));
  for (const std::string& line : scenario.departures) {
    text += fmt::format("        {}\n", line);
  }
  return text + fmt::format("        {}\n", first->command);
}

std::string scenario_details(const TestedScenario& scenario) {
  std::string text = indented_lines(scenario.changed_inputs) + indented_lines(scenario.notes) +
                     departure_text(scenario);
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
  for (const std::string& skipped : report.skipped) {
    text += fmt::format("{}  {}\n", style.faint("skip"), printable(skipped));
  }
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
