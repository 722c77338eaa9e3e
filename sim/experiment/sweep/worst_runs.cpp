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
    : by_metric_alone_(order.has_value()) {
  std::string name = order.value_or("min_clearance:low");
  if (name.ends_with(kLowIsWorse)) {
    name.resize(name.size() - kLowIsWorse.size());
    sign_ = -1;
  }
  std::vector<std::string_view> names(known_metrics().size());
  std::ranges::transform(known_metrics(), names.begin(), &Metric::name);
  metric_ = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
  if (metric_ == names.size()) {
    throw InputError(fmt::format("--worst {:.60}: must be METRIC or METRIC:low; the nearest is {}",
                                 name, nearest_word(name, names)));
  }
}

void WorstRuns::consider(std::size_t point, std::uint64_t seed, const RunRecord& record) {
  const bool ended_badly = record.outcome != name_of(Outcome::completed) &&
                           record.outcome != name_of(Outcome::goal_reached);
  const double value = record.metrics[metric_];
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
    if (const double value = record.metrics[metric_]; !std::isnan(value)) {
      reason += fmt::format(", {} {:.4g}", known_metrics()[metric_].name, value);
    }
    reason += record.passed() ? "" : ": " + record.note();
    runs.push_back({plan.run_name(point, seed), reason, plan.repeat_command(point, seed)});
  }
  return runs;
}

}  // namespace fuseloop
