#pragma once

#include "sim/trace/records.hpp"
#include "sim/trace/result.hpp"

namespace fuseloop {

/// The metrics of a run with a target, each the last value of a signal. Undefined without one.
class PursuitMetrics final : public Recorder {
 public:
  void begin(std::span<const Signal> signals) override;
  void record_frame(const Frame& frame) override;

  const std::vector<Metric>& values() const { return metrics_; }

 private:
  std::vector<std::size_t> signals_;
  std::vector<Metric> metrics_{
      {"give_ups", Metric::Kind::count, "", "Times that belief ended a pursuit.", {}},
      {"target_reached", Metric::Kind::yes_or_no, "", "1 if it stopped at the true target.", {}},
      {"targets_abandoned",
       Metric::Kind::count,
       "",
       "Give-ups on the true target, while it was there.",
       {}},
      {"time_wasted",
       Metric::Kind::real,
       "s",
       "Spent believing in a false target, or in one that had gone.",
       {}},
  };
};

}  // namespace fuseloop
