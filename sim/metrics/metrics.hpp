#pragma once

#include "sim/trace/records.hpp"
#include "sim/trace/result.hpp"

namespace fuseloop {

/// Boils a run's records down to its metrics, in constant memory.
class Metrics final : public Recorder {
 public:
  /// `has_goal` tells a goal that was not reached from a task that has none.
  explicit Metrics(bool has_goal) : has_goal_(has_goal) {}

  void begin(std::span<const Signal> signals) override;
  void record_frame(const Frame& frame) override;
  void record_mark(const Mark& mark) override;

  /// Always the same metrics in the same order, also before any record.
  std::vector<Metric> values() const;
  /// Those among them that judge the estimate.
  std::vector<Metric> estimate_values() const;

 private:
  /// The defined values of one signal, if that is published.
  struct Series {
    std::optional<std::size_t> index;
    std::int64_t count = 0;
    double sum = 0;
    double sum_of_squares = 0;
    std::optional<double> last;

    /// Returns the value, which may be undefined.
    double add(const Frame& frame);
    std::optional<double> mean() const;
    std::optional<double> root_mean_square() const;
  };

  bool has_goal_;
  Series min_clearance_;
  Series distance_;
  Series position_error_;
  Series heading_error_;
  Series nees_;
  Series false_share_;
  Series give_ups_;
  Series target_reached_;
  Series targets_abandoned_;
  Series time_wasted_;
  double collisions_ = 0;
  double collisions_moving_ = 0;
  std::optional<double> time_to_goal_;
  Time last_teleport_{};
  std::optional<double> time_to_localize_;
};

}  // namespace fuseloop
