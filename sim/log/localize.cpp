#include "sim/log/localize.hpp"

#include <utility>

#include <fmt/format.h>

#include "sim/config/output.hpp"
#include "sim/log/log_scenario.hpp"
#include "sim/log/log_usage.hpp"
#include "sim/log/log_writer.hpp"
#include "sim/log/scan_grouping.hpp"
#include "sim/run/run.hpp"
#include "sim/storage/signal_files.hpp"
#include "sim/trace/digest.hpp"

namespace fuseloop {
namespace {

bool can_judge(const Expectation& expectation, std::span<const Signal> signals,
               std::span<const Metric> metrics) {
  if (expectation.subject == Expectation::Subject::signal) {
    return find_signal(signals, expectation.name).has_value();
  }
  return expectation.subject == Expectation::Subject::metric &&
         std::ranges::count(metrics, expectation.name, &Metric::name) > 0;
}

/// Those that a replay can judge. Each of the others gets a note, or an error if it is a typo.
std::vector<Expectation> expectations_for_log(Scenario scenario, std::span<const Signal> signals,
                                              std::span<const Metric> metrics,
                                              std::vector<std::string>& notes) {
  std::vector<Expectation> judged;
  for (Expectation& expectation : std::exchange(scenario.expectations, {})) {
    (can_judge(expectation, signals, metrics) ? judged : scenario.expectations)
        .push_back(std::move(expectation));
  }
  if (!scenario.expectations.empty()) {
    check_scenario(scenario, scenario.seed);
  }
  for (const Expectation& expectation : scenario.expectations) {
    notes.push_back(
        fmt::format("not checked, since only a simulation can tell: {}", expectation.claim()));
  }
  return judged;
}

std::vector<Metric> metrics_of(const Replay& replay, const LogUsage& usage) {
  std::vector<Metric> metrics = replay.scores().metrics();
  metrics.insert(metrics.end(), usage.metrics.begin(), usage.metrics.end());
  return metrics;
}

LocalizeResult replay_into(const std::filesystem::path& folder, Log log, const Scenario& scenario) {
  const LandmarkSensorSpec sensor = scenario.assumed.landmark_sensor.value_or(LandmarkSensorSpec{});
  log.scans = group_scans(log.scans, log.odometry, scenario.robot.landmark_sensor.value_or(sensor));
  Replay replay(log, scenario);
  const LogUsage usage = usage_of(log, replay, sensor);
  std::vector<std::string> notes = usage.notes;
  const std::vector<Metric> known = metrics_of(replay, usage);
  const std::vector<Expectation> expectations =
      expectations_for_log(scenario, replay.signals(), known, notes);
  ExpectationChecker checker(expectations, replay.signals(), known);
  SignalFiles files(folder, log.epoch);
  DiagnosisWriter diagnosis(folder, log.epoch);
  Digest digest;
  replay.attach(diagnosis);

  RunResult result;
  result.sim_time = to_seconds(replay.play(std::array<Recorder*, 3>{&files, &digest, &checker}));
  files.close();
  diagnosis.close();
  result.scenario = scenario.name;
  result.seed = scenario.seed;
  result.digest = digest.text();
  result.metrics = metrics_of(replay, usage);
  result.verdicts = checker.verdicts(result);
  return {std::move(result), std::move(notes)};
}

}  // namespace

LocalizeResult localize_log(const LocalizeRequest& request, ScenarioLoader& loader) {
  const auto started = std::chrono::steady_clock::now();
  Value document = read_log_document(loader, request.log, request.config, request.overrides);
  const std::string name = canonical(request.log).filename();
  const Scenario as_written = loader.bind(document, name);
  const OutputFolder output(request.out);
  Log log = read_log(request.log, as_written.log);
  complete_log_document(document, as_written, log);
  const Scenario scenario = loader.bind(document, name);

  LocalizeResult done = replay_into(output.draft(), std::move(log), scenario);
  std::ranges::copy(scenario.resolved.notes, std::back_inserter(done.notes));
  if (scenario.guess_sigma == kUnknownStart) {
    done.notes.emplace_back(
        "The start was unknown; --set 'localizer.start=[x, y, heading]' gives one.");
  }
  done.result.wall_time = to_seconds(std::chrono::steady_clock::now() - started);
  write_file(output.draft() / "result.json", done.result.to_json());
  output.commit("result.json");
  return done;
}

}  // namespace fuseloop
