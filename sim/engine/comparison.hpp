#pragma once

#include "fusion/localization/localizer.hpp"

namespace fuseloop {

/// The truth and the estimate, worked out once for each frame. The signals refer to this object.
struct Comparison {
  Pose truth;
  Pose estimate;
  PoseCovariance covariance{};

  void declare_truth(Signals& signals) const;
  /// The estimate, and its error.
  void declare_estimate(Signals& signals) const;
};

}  // namespace fuseloop
