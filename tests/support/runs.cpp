#include "tests/support/runs.hpp"

#include "sim/config/toml.hpp"
#include "sim/run/run.hpp"

namespace fuseloop::test {

Scenario scenario_from(std::string_view toml, const std::vector<std::string>& overrides,
                       Registry registry) {
  Value document = parse_toml(toml, std::make_shared<const Source>(Source{"test.toml", {}, 0}));
  apply_override(document, "format=1");
  for (const std::string& assignment : overrides) {
    apply_override(document, assignment);
  }
  return ScenarioLoader(std::move(registry)).bind(document, "test");
}

void Recording::begin(std::span<const Signal> signals) {
  for (const Signal& signal : signals) {
    columns_.push_back(&series[signal.name]);
  }
}

void Recording::record_frame(const Frame& frame) {
  times.push_back(to_seconds(frame.time));
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    columns_[i]->push_back(frame.values[i]);
  }
}

double Recording::at(const std::string& signal, double time) const {
  const auto after = std::ranges::upper_bound(times, time + 1e-9);
  return series.at(signal).at(static_cast<std::size_t>(after - times.begin() - 1));
}

Recording record(const Scenario& scenario) {
  Recording recording;
  recording.result = run_scenario(scenario, scenario.seed, std::array<Recorder*, 1>{&recording});
  return recording;
}

}  // namespace fuseloop::test
