#include "sim/log/localize.hpp"

#include "sim/config/input_error.hpp"
#include "sim/config/output.hpp"
#include "sim/config/toml.hpp"
#include "sim/log/log_writer.hpp"
#include "sim/log/replay.hpp"
#include "sim/scenario/bundle.hpp"
#include "sim/storage/signal_files.hpp"
#include "sim/trace/digest.hpp"

namespace fuseloop {
namespace {

const Value* find_start(const Value& document) {
  const Value* robot = document.find("robot");
  return robot != nullptr ? robot->find("start") : nullptr;
}

}  // namespace

Scenario load_log_scenario(ScenarioLoader& loader, const std::filesystem::path& log_folder,
                           const std::optional<std::string>& config,
                           std::span<const std::string> overrides) {
  if (!is_directory(log_folder)) {
    throw InputError(log_folder.string() +
                     ": is not a folder; a log has landmarks.csv, odometry.csv and sightings.csv");
  }
  const Source defaults{"the defaults", {}, std::numeric_limits<int>::min()};
  Value document = parse_toml(config ? "[sensors.landmarks]" : "format = 1\n[sensors.landmarks]",
                              std::make_shared<const Source>(defaults));
  if (exists(log_folder / "scenario.toml")) {
    Value own = loader.read(log_folder / "scenario.toml");
    if (!config) {
      merge(document, std::move(own));
    } else if (const Value* start = find_start(own)) {
      assign(document, "robot.start", *start);
    }
  }
  if (config) {
    merge(document, loader.read(loader.bundle().find_scenario(*config)));
  }
  for (const std::string& assignment : overrides) {
    apply_override(document, assignment);
  }

  const std::filesystem::path name = std::filesystem::canonical(log_folder).filename();
  Scenario scenario = loader.bind(document, name);
  if (scenario.guess_is_start && find_start(document) == nullptr) {
    apply_override(document, "localizer.start=unknown");
    return loader.bind(document, name);
  }
  return scenario;
}

RunResult localize_into_folder(const Scenario& scenario, const std::filesystem::path& log_folder,
                               const std::filesystem::path& out) {
  const auto started = std::chrono::steady_clock::now();
  const OutputFolder output(out);
  const Log log = read_log(log_folder, scenario.log);
  Replay replay(log, scenario);

  SignalFiles files(output.draft(), log.epoch);
  DiagnosisWriter diagnosis(output.draft(), log.epoch);
  Digest digest;
  replay.attach(diagnosis);

  RunResult result;
  result.sim_time = to_seconds(replay.play(std::array<Recorder*, 2>{&files, &digest}));
  files.close();
  diagnosis.close();
  result.scenario = scenario.name;
  result.seed = scenario.seed;
  result.digest = digest.text();
  result.metrics = replay.scores().metrics();
  result.wall_time = to_seconds(std::chrono::steady_clock::now() - started);
  write_file(output.draft() / "result.json", result.to_json());
  output.commit("result.json");
  return result;
}

}  // namespace fuseloop
