#include "fusion/localization/dead_reckoning.hpp"

#include "fusion/localization/pose_belief.hpp"

namespace fuseloop {

void DeadReckoning::Options::describe(Fields& fields, const RobotSpec& robot) {
  odometry = robot.odometry;
  odometry.describe_errors(fields, Presence::optional);
}

DeadReckoning::DeadReckoning(const Options& options, const Briefing& briefing)
    : DeadReckoning(options.odometry, {.world_from_odom = briefing.first_guess}, {}) {
  Eigen::Matrix3d::Map(estimate_.covariance.data()) =
      covariance_of(briefing.guess_sigma.position, briefing.guess_sigma.heading);
}

DeadReckoning::DeadReckoning(const OdometrySpec& odometry, const Estimate& estimate,
                             const Pose& odom_from_robot)
    : odometry_(odometry),
      estimate_(estimate),
      odom_axis_(direction(estimate.world_from_odom.heading)),
      last_odometry_(odom_from_robot) {}

void DeadReckoning::observe(const OdometryReading& reading) {
  const Pose& odometry = reading.state.pose;
  if (odometry == last_odometry_) {
    return;
  }
  const Vec2 move = rotate(odometry.position - last_odometry_.position, odom_axis_);
  const double turn = wrap_angle(odometry.heading - last_odometry_.heading);
  last_odometry_ = odometry;
  auto covariance = Eigen::Matrix3d::Map(estimate_.covariance.data());
  covariance = drifted(covariance, move, turn, odometry_);
}

}  // namespace fuseloop
