#pragma once

#include "fusion/localization/localizer.hpp"
#include "sim/metrics/scores.hpp"

namespace fuseloop {

/// Holds an estimate against the truth, frame by frame and in constant memory. Either may be
/// undefined.
class EstimateJudge {
 public:
  void compare(Time now, const Pose& truth, const Pose& estimate, const PoseCovariance& covariance);
  /// The time to localise counts from here.
  void note_teleport(Time now);

  EstimateScores scores() const;
  void publish_truth(Signals& signals) const;
  /// The estimate, and its error.
  void publish_estimate(Signals& signals) const;

 private:
  /// Sums over the values that are finite.
  struct Series {
    double now = kUndefined;
    double last_finite = kUndefined;
    double count = 0;
    double sum = 0;
    double sum_of_squares = 0;

    void add(double value);
    double root_mean_square() const { return std::sqrt(sum_of_squares / count); }
  };

  Pose truth_;
  Pose estimate_;
  PoseCovariance covariance_{};
  Series position_error_;
  Series heading_error_;
  Series nees_;
  Time last_teleport_{};
  std::optional<double> time_to_localize_;
};

}  // namespace fuseloop
