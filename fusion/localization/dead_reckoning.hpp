// Localisation from odometry alone. The pose is the first guess plus the motion since, and the
// covariance grows as the odometry's data sheet says.
#pragma once

#include "fusion/core/kinds.hpp"
#include "fusion/localization/localizer.hpp"

namespace fuseloop {

class DeadReckoning final : public Localizer {
 public:
  struct Options {
    OdometrySpec odometry;  ///< As it is assumed to be.

    void describe(Fields& fields, const RobotSpec& robot);
  };

  DeadReckoning(const Options& options, const Briefing& briefing);
  /// Carries on from an estimate that holds where the odometry read `odom_from_robot`.
  DeadReckoning(const OdometrySpec& odometry, const Estimate& estimate,
                const Pose& odom_from_robot);

  using Localizer::observe;
  void observe(const OdometryReading& reading) override;
  const Estimate& estimate() const override { return estimate_; }

 private:
  OdometrySpec odometry_;
  Estimate estimate_;
  Vec2 odom_axis_;  // In the world.
  Pose last_odometry_;
};

}  // namespace fuseloop
