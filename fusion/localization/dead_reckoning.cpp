#include "fusion/localization/dead_reckoning.hpp"

#include <Eigen/Core>

namespace fuseloop {

DeadReckoning::DeadReckoning(const Options& /*options*/, const Briefing& briefing)
    : odometry_(briefing.robot.odometry),
      estimate_{.world_from_odom = briefing.first_guess},
      world_from_odom_(briefing.first_guess) {}

void DeadReckoning::observe(const OdometryReading& reading) {
  const Pose& odometry = reading.state.pose;
  const Vec2 move = rotate(odometry.position - last_odometry_.position, world_from_odom_.axis);
  const double turn = wrap_angle(odometry.heading - last_odometry_.heading);
  const double distance = norm(move);
  last_odometry_ = odometry;
  if (distance == 0) {
    return;
  }

  Eigen::Matrix3d by_pose = Eigen::Matrix3d::Identity();
  by_pose.col(2) << -move.y, move.x, 1;
  const Eigen::Vector3d by_distance(move.x / distance, move.y / distance, 0);
  const Eigen::Vector3d by_turn(-move.y / 2, move.x / 2, 1);

  auto covariance = Eigen::Matrix3d::Map(estimate_.covariance.data());
  covariance = by_pose * covariance * by_pose.transpose() +
               odometry_.distance_variance(distance) * by_distance * by_distance.transpose() +
               odometry_.heading_variance(distance, turn) * by_turn * by_turn.transpose();
}

}  // namespace fuseloop
