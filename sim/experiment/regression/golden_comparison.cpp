#include "sim/experiment/regression/golden_comparison.hpp"

#include <fmt/format.h>

#include "sim/trace/digest.hpp"

namespace fuseloop {
namespace {

struct Departure {
  double severity = 0;
  std::string text;
};

using RunCheck =
    std::function<std::optional<Departure>(const RunRecord& expected, const RunRecord& actual)>;

std::string figure_text(double value) {
  return std::isnan(value) ? "undefined" : fmt::format("{:.8g}", value);
}

std::optional<Departure> outcome_departure(const RunRecord& expected, const RunRecord& actual) {
  if (expected.outcome == actual.outcome) {
    return std::nullopt;
  }
  return Departure{0, fmt::format("outcome: {} -> {}", expected.outcome, actual.outcome)};
}

std::optional<Departure> metric_departure(const Golden::Tolerance& tolerance,
                                          const RunRecord& expected, const RunRecord& actual) {
  const double before = expected.metric(tolerance.metric);
  const double now = actual.metric(tolerance.metric);
  const double gap = std::abs(now - before);
  if (before == now || gap <= tolerance.value || (std::isnan(before) && std::isnan(now))) {
    return std::nullopt;
  }
  return Departure{std::isnan(gap) ? kInfinity : gap,
                   fmt::format("{}: {} -> {} (tolerance {})", tolerance.metric, figure_text(before),
                               figure_text(now), tolerance.value)};
}

std::optional<Departure> digest_departure(Time step, const RunRecord& expected,
                                          const RunRecord& actual) {
  if (expected.digest == actual.digest) {
    return std::nullopt;
  }
  const Time parted = step * static_cast<Time::rep>(
                                 Checkpoints::agreeing(expected.checkpoints, actual.checkpoints));
  return Departure{
      -to_seconds(parted),
      fmt::format("digest: {} -> {} (first differs between {:g} and {:g} s)", expected.digest,
                  actual.digest, to_seconds(parted), to_seconds(parted + step))};
}

void add_departures(GoldenComparison& comparison, const Golden& golden, const RunsBySeed& runs,
                    const RunCheck& check) {
  std::size_t count = 0;
  double worst = 0;
  std::string line;
  for (const auto& [seed, actual] : runs) {
    const auto expected = golden.runs.find(seed);
    if (actual.lost() || expected == golden.runs.end()) {
      continue;
    }
    if (const std::optional<Departure> departure = check(expected->second, actual)) {
      comparison.by_seed[seed].push_back(departure->text);
      if (++count == 1 || departure->severity > worst) {
        worst = departure->severity;
        line = fmt::format("{} in seed {}", departure->text, seed);
      }
    }
  }
  if (count > 0) {
    comparison.summary.push_back(count == 1 ? line
                                            : fmt::format("{}; {} seeds differ", line, count));
  }
}

}  // namespace

GoldenComparison compare_with_golden(const Golden& golden, const RunsBySeed& runs,
                                     bool with_digests) {
  GoldenComparison comparison;
  add_departures(comparison, golden, runs, outcome_departure);
  for (const Golden::Tolerance& tolerance : golden.tolerances) {
    add_departures(comparison, golden, runs, std::bind_front(metric_departure, tolerance));
  }
  if (with_digests) {
    add_departures(comparison, golden, runs,
                   std::bind_front(digest_departure, golden.checkpoint_step));
  }
  return comparison;
}

}  // namespace fuseloop
