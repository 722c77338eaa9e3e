#include "sim/experiment/sweep/forecast.hpp"

#include "sim/run/simulation.hpp"

namespace fuseloop {
namespace {

constexpr std::size_t kTrials = 12;
constexpr double kLongestTrial = 0.2;
constexpr Time kTrialSlice = std::chrono::milliseconds(100);

double trial_seconds(const Scenario& scenario) {
  const auto started = std::chrono::steady_clock::now();
  const auto elapsed = [&] { return to_seconds(std::chrono::steady_clock::now() - started); };
  Simulation simulation(scenario, scenario.seed);
  for (Time until = kTrialSlice; !simulation.run_until(until); until += kTrialSlice) {
    if (elapsed() > kLongestTrial) {
      return elapsed() * to_seconds(scenario.duration) / to_seconds(until);
    }
  }
  return elapsed();
}

}  // namespace

SweepForecast forecast_sweep(const SweepDesign& design, ScenarioLoader& loader) {
  const std::size_t trials = std::min(kTrials, design.size());
  const std::vector<double> picks =
      stratified_values(0, static_cast<double>(design.size()), trials, "trials", 1);
  double total = 0;
  double index = 0;
  std::vector<std::string> notes =
      design.for_each_point(loader, [&](const auto& /*labels*/, const Scenario& scenario) {
        for (const double pick : picks) {
          total += std::floor(pick) == index ? trial_seconds(scenario) : 0;
        }
        ++index;
      });
  return {total / static_cast<double>(trials), std::move(notes)};
}

}  // namespace fuseloop
