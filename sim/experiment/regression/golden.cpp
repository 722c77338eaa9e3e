#include "sim/experiment/regression/golden.hpp"

#include <fmt/format.h>

#include "sim/experiment/identity.hpp"
#include "sim/trace/digest.hpp"

namespace fuseloop {
namespace {

constexpr Time kFinestCheckpointStep = std::chrono::milliseconds(100);
constexpr int kMostCheckpoints = 120;
constexpr double kRelativeTolerance = 0.01;
constexpr double kLeastTolerance = 0.001;

/// Nothing if no run has a finite value for the metric.
std::optional<double> largest_magnitude(const Golden& golden, std::size_t metric) {
  std::optional<double> largest;
  for (const auto& [seed, run] : golden.runs) {
    if (std::isfinite(run.metrics[metric])) {
      largest = std::max(largest.value_or(0), std::abs(run.metrics[metric]));
    }
  }
  return largest;
}

double default_tolerance(const Golden& golden, std::size_t metric) {
  if (known_metrics()[metric].kind != Metric::Kind::real) {
    return 0;
  }
  const double share = kRelativeTolerance * largest_magnitude(golden, metric).value_or(0);
  return std::strtod(fmt::format("{:.2g}", std::max(share, kLeastTolerance)).c_str(), nullptr);
}

bool within(double expected, double actual, double tolerance) {
  return expected == actual || std::abs(expected - actual) <= tolerance ||
         (std::isnan(expected) && std::isnan(actual));
}

std::string figure_text(double value) {
  return std::isnan(value) ? "undefined" : fmt::format("{:.8g}", value);
}

}  // namespace

std::filesystem::path Golden::file_for(std::filesystem::path scenario) {
  return scenario.replace_extension(".golden");
}

Time Golden::checkpoint_step_for(Time duration) {
  const Time span = kFinestCheckpointStep * kMostCheckpoints;
  return kFinestCheckpointStep * ((duration - Time(1)) / span + 1);
}

Golden Golden::record(std::map<std::uint64_t, RunRecord> runs, Time checkpoint_step,
                      const std::optional<Golden>& previous) {
  Golden golden{std::string(digest_platform()), checkpoint_step, {}, std::move(runs)};
  for (std::size_t i = 0; i < known_metrics().size(); ++i) {
    const bool edited = previous && !std::isnan(previous->tolerances[i]) &&
                        previous->tolerances[i] != default_tolerance(*previous, i);
    golden.tolerances.push_back(edited ? previous->tolerances[i] : default_tolerance(golden, i));
  }
  return golden;
}

bool Golden::digests_comparable() const { return platform == digest_platform(); }

std::vector<std::string> Golden::differences(std::uint64_t seed, const RunRecord& actual) const {
  const RunRecord& expected = runs.at(seed);
  std::vector<std::string> lines;
  if (actual.outcome != expected.outcome) {
    lines.push_back(
        fmt::format("outcome: expected {}, actual {}", expected.outcome, actual.outcome));
  }
  for (std::size_t i = 0; i < tolerances.size(); ++i) {
    if (!std::isnan(tolerances[i]) &&
        !within(expected.metrics[i], actual.metrics[i], tolerances[i])) {
      lines.push_back(fmt::format("{}: expected {} within {}, actual {}", known_metrics()[i].name,
                                  figure_text(expected.metrics[i]), tolerances[i],
                                  figure_text(actual.metrics[i])));
    }
  }
  if (digests_comparable() && actual.digest != expected.digest) {
    const Time parted = checkpoint_step * static_cast<Time::rep>(Checkpoints::agreeing(
                                              expected.checkpoints, actual.checkpoints));
    lines.push_back(fmt::format(
        "digest: expected {}, actual {}; the runs first differ between {:g} and {:g} s",
        expected.digest, actual.digest, to_seconds(parted), to_seconds(parted + checkpoint_step)));
  }
  return lines;
}

}  // namespace fuseloop
