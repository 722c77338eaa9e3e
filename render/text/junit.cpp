#include "render/text/junit.hpp"

#include <algorithm>
#include <filesystem>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "render/text/style.hpp"

namespace fuseloop {
namespace {

/// As "checks.crate" for checks/crate.toml. Jenkins takes all before the last dot for a package.
std::string junit_class(const std::string& file) {
  std::vector<std::string> parts;
  for (const auto& part : std::filesystem::path(file).replace_extension().relative_path()) {
    if (part != "." && part != "..") {
      std::ranges::replace(parts.emplace_back(part.string()), '.', '_');
    }
  }
  return fmt::to_string(fmt::join(parts, "."));
}

/// Empty if it passed. A changed input comes first, as the likely cause.
std::string junit_problem(const TestedScenario& scenario, const TestedRun& run) {
  if (!run.failed()) {
    return "";
  }
  std::vector<std::string> lines = run.faults();
  lines.insert(lines.begin(), scenario.changed_inputs.begin(), scenario.changed_inputs.end());
  return fmt::format("{}\n{}", fmt::join(lines, "\n"), run.command);
}

/// `problem` is empty for a case that passed.
std::string junit_case(const std::string& file, const std::string& name, double seconds,
                       std::string_view element, const std::string& problem) {
  const std::string start = fmt::format(R"(    <testcase classname="{}" name="{}" time="{:.3f}")",
                                        escaped(junit_class(file)), escaped(name), seconds);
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
                                 junit_counts(TestReport{{scenario}, {}}.totals()));
  if (!scenario.error.empty()) {
    text += junit_case(scenario.file, scenario.file, 0, "error", scenario.error);
  }
  for (const TestedRun& run : scenario.runs) {
    text += junit_case(scenario.file, fmt::format("{} seed {}", scenario.file, run.seed),
                       run.wall_time, run.lost ? "error" : "failure", junit_problem(scenario, run));
  }
  if (!scenario.notes.empty()) {
    text += fmt::format("    <system-out>{}</system-out>\n",
                        escaped(fmt::to_string(fmt::join(scenario.notes, "\n"))));
  }
  return text + "  </testsuite>\n";
}

}  // namespace

std::string junit_xml(const TestReport& report) {
  std::string text = fmt::format("{} {}>\n", kJunitStart, junit_counts(report.totals()));
  for (const TestedScenario& scenario : report.scenarios) {
    text += junit_suite(scenario);
  }
  return text + "</testsuites>\n";
}

}  // namespace fuseloop
