// Localisation from odometry alone. The pose is the first guess plus the motion since, and the
// covariance grows as the odometry's data sheet says.
#pragma once

#include "fusion/core/kinds.hpp"
#include "fusion/localization/localizer.hpp"

namespace fuseloop {

class DeadReckoning final : public Localizer {
 public:
  using Options = NoOptions;

  DeadReckoning(const Options& options, const Briefing& briefing);

  void observe(const OdometryReading& reading) override;
  const Estimate& estimate() const override { return estimate_; }

 private:
  OdometrySpec odometry_;
  Estimate estimate_;
  Transform world_from_odom_;
  Pose last_odometry_;
};

}  // namespace fuseloop
