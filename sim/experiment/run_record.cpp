#include "sim/experiment/run_record.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "sim/config/input_error.hpp"
#include "sim/metrics/scores.hpp"

namespace fuseloop {

// NOLINTBEGIN(misc-use-internal-linkage): nlohmann-json finds these by the type's namespace.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(MissedClaim, expectation, claim, observed, share)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ComponentMetric, name, kind, unit, value)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RunRecord, outcome, digest, metrics, misses, why_lost,
                                   checkpoints, wall_time, component_metrics)
// NOLINTEND(misc-use-internal-linkage)

RunRecord RunRecord::of(const Scenario& scenario, const RunResult& result) {
  RunRecord record;
  record.outcome = name_of(result.outcome);
  record.digest = result.digest;
  record.wall_time = result.wall_time;
  for (const Metric& metric : result.metrics) {
    const double value = metric.value.value_or(kUndefined);
    if (record.metrics.size() < known_metrics().size()) {
      record.metrics.push_back(value);
    } else {
      record.component_metrics.push_back({metric.name, metric.kind, metric.unit, value});
    }
  }
  for (std::size_t i = 0; i < result.verdicts.size(); ++i) {
    if (const Verdict& verdict = result.verdicts[i]; !verdict.passed) {
      record.misses.push_back({i, verdict.claim, verdict.observed, scenario.expectations[i].share});
    }
  }
  return record;
}

RunRecord RunRecord::of_lost_run(std::string outcome, std::string why) {
  RunRecord record;
  record.outcome = std::move(outcome);
  record.why_lost = std::move(why);
  record.metrics.assign(known_metrics().size(), kUndefined);
  return record;
}

double RunRecord::metric(std::string_view name) const {
  const auto known = std::ranges::find(known_metrics(), name, &Metric::name);
  if (known != known_metrics().end()) {
    return metrics[static_cast<std::size_t>(known - known_metrics().begin())];
  }
  const auto added = std::ranges::find(component_metrics, name, &ComponentMetric::name);
  return added != component_metrics.end() ? added->value : kUndefined;
}

std::string RunRecord::note() const {
  std::string text = why_lost;
  for (const MissedClaim& miss : misses) {
    text.append(text.empty() ? "" : "; ").append(miss.text());
  }
  return text;
}

// MessagePack keeps NaN and every bit of a number, which JSON text does not.
std::string RunRecord::to_bytes() const {
  std::string bytes;
  nlohmann::json::to_msgpack(*this, bytes);
  return bytes;
}

RunRecord RunRecord::from_bytes(std::string_view bytes) {
  return nlohmann::json::from_msgpack(bytes).get<RunRecord>();
}

const std::vector<Metric>& known_metrics() {
  static const std::vector<Metric> metrics = Scores().metrics();
  return metrics;
}

void MetricColumns::add(const std::vector<ComponentMetric>& metrics) {
  for (const ComponentMetric& metric : metrics) {
    // Should two points disagree on these, the order of their runs must not decide.
    ComponentMetric& column = of_components_.try_emplace(metric.name, metric).first->second;
    column.kind = std::min(column.kind, metric.kind);
    column.unit = std::max(column.unit, metric.unit);
  }
}

std::vector<Metric> MetricColumns::list() const {
  std::vector<Metric> metrics = known_metrics();
  for (const auto& [name, metric] : of_components_) {
    metrics.push_back({name, metric.kind, metric.unit, "", {}});
  }
  return metrics;
}

void check_seed_range(std::uint64_t first, std::size_t count) {
  if (first + count - 1 > kLargestSeed) {
    throw InputError(
        fmt::format("{} seeds from {}: the largest seed is {}", count, first, kLargestSeed));
  }
}

std::string misses_to_json(const std::vector<MissedClaim>& misses) {
  return nlohmann::json(misses).dump();
}

std::vector<MissedClaim> misses_from_json(std::string_view text) {
  return nlohmann::json::parse(text).get<std::vector<MissedClaim>>();
}

void ClaimTally::add(const RunRecord& record) {
  ++runs_;
  lost_ += record.lost() ? 1U : 0U;
  for (const MissedClaim& miss : record.misses) {
    ++misses_.try_emplace(miss.expectation, miss, 0).first->second.second;
  }
}

std::size_t ClaimTally::held(const MissedClaim& miss) const {
  return runs_ - lost_ - misses_.at(miss.expectation).second;
}

bool ClaimTally::fails(const MissedClaim& miss) const {
  return static_cast<double>(held(miss)) / static_cast<double>(runs_) < miss.share;
}

bool ClaimTally::any_fails() const {
  return std::ranges::any_of(misses_, [&](const auto& entry) { return fails(entry.second.first); });
}

}  // namespace fuseloop
