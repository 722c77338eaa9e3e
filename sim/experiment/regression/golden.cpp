#include "sim/experiment/regression/golden.hpp"

#include <fmt/format.h>

#include "sim/experiment/identity.hpp"

namespace fuseloop {
namespace {

constexpr Time kFinestCheckpointStep = std::chrono::milliseconds(100);
constexpr int kMostCheckpoints = 120;
constexpr double kRelativeTolerance = 0.01;
constexpr double kLeastTolerance = 0.001;

double default_tolerance(const RunsBySeed& runs, const Metric& metric) {
  if (metric.kind != Metric::Kind::real) {
    return 0;
  }
  double share = kLeastTolerance;
  for (const auto& [seed, run] : runs) {
    if (const double value = run.metric(metric.name); std::isfinite(value)) {
      share = std::max(share, kRelativeTolerance * std::abs(value));
    }
  }
  return std::strtod(fmt::format("{:.2g}", share).c_str(), nullptr);
}

std::optional<double> edited_tolerance(const Golden& golden, const Metric& metric) {
  const auto found = std::ranges::find(golden.tolerances, metric.name, &Golden::Tolerance::metric);
  if (found == golden.tolerances.end() || found->value == default_tolerance(golden.runs, metric)) {
    return std::nullopt;
  }
  return found->value;
}

}  // namespace

std::filesystem::path Golden::file_for(std::filesystem::path scenario) {
  return scenario.replace_extension(".golden");
}

Time Golden::checkpoint_step_for(Time duration) {
  const Time span = kFinestCheckpointStep * kMostCheckpoints;
  return kFinestCheckpointStep * ((duration - Time(1)) / span + 1);
}

Golden Golden::record(RunsBySeed runs, GoldenInputs inputs, Time checkpoint_step,
                      const std::optional<Golden>& previous) {
  Golden golden{
      std::string(digest_platform()), checkpoint_step, std::move(inputs), {}, std::move(runs)};
  MetricColumns columns;
  for (const auto& [seed, run] : golden.runs) {
    columns.add(run.component_metrics);
  }
  for (const Metric& metric : columns.list()) {
    const auto edited = previous ? edited_tolerance(*previous, metric) : std::nullopt;
    golden.tolerances.push_back(
        {metric.name, edited.value_or(default_tolerance(golden.runs, metric))});
  }
  return golden;
}

bool Golden::digests_comparable() const { return platform == digest_platform(); }

}  // namespace fuseloop
