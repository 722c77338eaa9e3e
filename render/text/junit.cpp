#include "render/text/junit.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "render/text/style.hpp"

namespace fuseloop {
namespace {

/// `problem` is empty for a case that passed.
std::string junit_case(const std::string& file, const std::string& name, double seconds,
                       std::string_view element, const std::string& problem) {
  const std::string start = fmt::format(R"(    <testcase classname="{}" name="{}" time="{:.3f}")",
                                        escaped(file), escaped(name), seconds);
  if (problem.empty()) {
    return start + "/>\n";
  }
  return fmt::format("{0}>\n      <{1} message=\"{2}\">{3}</{1}>\n    </testcase>\n", start,
                     element, escaped(problem.substr(0, problem.find('\n'))), escaped(problem));
}

std::string junit_counts(const TestReport::Totals& totals) {
  return fmt::format(R"(tests="{}" failures="{}" errors="{}")", totals.runs + totals.invalid,
                     totals.failed - totals.lost, totals.lost + totals.invalid);
}

std::string junit_suite(const TestedScenario& scenario) {
  std::string text = fmt::format("  <testsuite name=\"{}\" {}>\n", escaped(scenario.file),
                                 junit_counts(TestReport{{scenario}}.totals()));
  if (!scenario.error.empty()) {
    text += junit_case(scenario.file, scenario.file, 0, "error", scenario.error);
  }
  for (const TestedRun& run : scenario.runs) {
    text += junit_case(scenario.file, fmt::format("{} seed {}", scenario.file, run.seed),
                       run.wall_time, run.lost ? "error" : "failure",
                       run.problems.empty()
                           ? ""
                           : fmt::format("{}\n{}", fmt::join(run.problems, "\n"), run.command));
  }
  if (!scenario.notes.empty()) {
    text += fmt::format("    <system-out>{}</system-out>\n",
                        escaped(fmt::to_string(fmt::join(scenario.notes, "\n"))));
  }
  return text + "  </testsuite>\n";
}

}  // namespace

std::string junit_xml(const TestReport& report) {
  std::string text =
      fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"fuseloop\" {}>\n",
                  junit_counts(report.totals()));
  for (const TestedScenario& scenario : report.scenarios) {
    text += junit_suite(scenario);
  }
  return text + "</testsuites>\n";
}

}  // namespace fuseloop
