#include "sim/metrics/pursuit_metrics.hpp"

namespace fuseloop {

void PursuitMetrics::begin(std::span<const Signal> signals) {
  for (const std::string_view name :
       {"belief.give_ups", "target.reached", "target.abandoned", "target.time_wasted"}) {
    if (const auto index = find_signal(signals, name)) {
      signals_.push_back(*index);
    }
  }
}

void PursuitMetrics::record_frame(const Frame& frame) {
  for (std::size_t i = 0; i < signals_.size(); ++i) {
    metrics_[i].value = frame.values[signals_[i]];
  }
}

}  // namespace fuseloop
