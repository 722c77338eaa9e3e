#pragma once

#include "sim/experiment/run_record.hpp"
#include "sim/experiment/sweep/plan.hpp"
#include "sim/trace/sweep_summary.hpp"

namespace fuseloop {

/// Keeps the few worst runs of a sweep. Lost runs are the worst of all.
class WorstRuns {
 public:
  /// `order` is a metric of which more is worse, or "METRIC:low". Without one, runs rank by the
  /// expectations that they missed, their outcome and their clearance. Throws InputError.
  explicit WorstRuns(const std::optional<std::string>& order);

  /// Throws InputError unless its metric is one of these. Only runs can tell a component's metrics.
  void require_among(std::span<const Metric> metrics) const;

  void consider(std::size_t point, std::uint64_t seed, const RunRecord& record);
  /// The worst first.
  std::vector<NotableRun> list(SweepPlan& plan) const;
  std::vector<std::size_t> points() const;

 private:
  struct Candidate {
    std::tuple<bool, std::size_t, bool, double> badness;
    std::size_t point = 0;
    std::uint64_t seed = 0;
    RunRecord record;
  };

  bool by_metric_alone_;
  std::string metric_;
  double sign_ = 1;
  std::vector<Candidate> worst_;
};

}  // namespace fuseloop
