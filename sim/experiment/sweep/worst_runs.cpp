#include "sim/experiment/sweep/worst_runs.hpp"

#include <fmt/format.h>

#include "sim/config/input_error.hpp"
#include "sim/config/spelling.hpp"

namespace fuseloop {
namespace {

constexpr std::size_t kWorstListed = 5;
constexpr std::string_view kLowIsWorse = ":low";

}  // namespace

WorstRuns::WorstRuns(const std::optional<std::string>& order)
    : by_metric_alone_(order.has_value()), metric_(order.value_or("min_clearance:low")) {
  if (metric_.ends_with(kLowIsWorse)) {
    metric_.resize(metric_.size() - kLowIsWorse.size());
    sign_ = -1;
  }
  if (metric_.find('.') == std::string::npos) {
    require_among(known_metrics());
  }
}

void WorstRuns::require_among(std::span<const Metric> metrics) const {
  std::vector<std::string_view> names(metrics.size());
  std::ranges::transform(metrics, names.begin(), &Metric::name);
  if (std::ranges::find(names, metric_) == names.end()) {
    throw InputError(fmt::format("--worst {:.60}: must be METRIC or METRIC:low; the nearest is {}",
                                 metric_, nearest_word(metric_, names)));
  }
}

std::vector<std::size_t> WorstRuns::points() const {
  std::vector<std::size_t> points(worst_.size());
  std::ranges::transform(worst_, points.begin(), &Candidate::point);
  return points;
}

void WorstRuns::consider(std::size_t point, std::uint64_t seed, const RunRecord& record) {
  const bool ended_badly = record.outcome != name_of(Outcome::completed) &&
                           record.outcome != name_of(Outcome::goal_reached);
  const double value = record.metric(metric_);
  const std::tuple badness{record.lost(), by_metric_alone_ ? 0 : record.misses.size(),
                           !by_metric_alone_ && ended_badly,
                           std::isnan(value) ? -kInfinity : sign_ * value};
  const auto place = std::ranges::upper_bound(worst_, badness, std::greater{}, &Candidate::badness);
  if (std::cmp_less(place - worst_.begin(), kWorstListed)) {
    worst_.insert(place, {badness, point, seed, record});
    worst_.resize(std::min(worst_.size(), kWorstListed));
  }
}

std::vector<NotableRun> WorstRuns::list(SweepPlan& plan) const {
  std::vector<NotableRun> runs;
  for (const auto& [badness, point, seed, record] : worst_) {
    std::string reason = record.outcome;
    if (const double value = record.metric(metric_); !std::isnan(value)) {
      reason += fmt::format(", {} {:.4g}", metric_, value);
    }
    reason += record.passed() ? "" : ": " + record.note();
    runs.push_back({plan.run_name(point, seed), reason, plan.repeat_command(point, seed)});
  }
  return runs;
}

}  // namespace fuseloop
