#include "sim/trace/test_report.hpp"

#include <algorithm>

#include "sim/trace/json.hpp"

namespace fuseloop {
namespace {

Json tested_scenario_json(const TestedScenario& scenario) {
  Json json{{"file", scenario.file},
            {"passed", scenario.passed()},
            {"runs", scenario.runs.size()},
            {"error", scenario.error.empty() ? Json() : Json(scenario.error)},
            {"notes", scenario.notes},
            {"changed_inputs", scenario.changed_inputs},
            {"failures", Json::array()}};
  for (const TestedRun& run : scenario.runs) {
    if (run.failed()) {
      json["failures"].push_back(
          {{"seed", run.seed}, {"problems", run.faults()}, {"command", run.command}});
    }
  }
  return json;
}

}  // namespace

std::vector<std::string> TestedRun::faults() const {
  std::vector<std::string> all = problems;
  all.insert(all.end(), departures.begin(), departures.end());
  return all;
}

std::size_t TestedScenario::failed() const {
  return static_cast<std::size_t>(std::ranges::count_if(runs, &TestedRun::failed));
}

std::size_t TestedScenario::lost() const {
  return static_cast<std::size_t>(std::ranges::count_if(runs, &TestedRun::lost));
}

TestReport::Totals TestReport::totals() const {
  Totals totals;
  for (const TestedScenario& scenario : scenarios) {
    totals.runs += scenario.runs.size();
    totals.failed += scenario.failed();
    totals.lost += scenario.lost();
    totals.invalid += scenario.error.empty() ? 0U : 1U;
  }
  return totals;
}

std::string TestReport::to_json() const {
  const auto [runs, failed, lost, invalid] = totals();
  Json json{{"passed", failed + invalid == 0},
            {"runs", runs},
            {"failed", failed},
            {"lost", lost},
            {"invalid", invalid},
            {"skipped", skipped}};
  for (const TestedScenario& scenario : scenarios) {
    json["scenarios"].push_back(tested_scenario_json(scenario));
  }
  return json_text(json);
}

}  // namespace fuseloop
