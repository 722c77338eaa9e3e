#include "fusion/localization/pose_belief.hpp"

#include <Eigen/LU>

namespace fuseloop {
namespace {

/// The covariance of a point that is rigidly attached at the end of `lever`.
Eigen::Matrix3d levered(const Eigen::Matrix3d& covariance, Vec2 lever) {
  Eigen::Matrix3d by_pose = Eigen::Matrix3d::Identity();
  by_pose.col(2) << -lever.y, lever.x, 1;
  return by_pose * covariance * by_pose.transpose();
}

}  // namespace

double PoseBelief::log_volume() const {
  return portable::log(square(2 * kPi) * 2 * kPi * covariance.determinant()) / 2;
}

PoseBelief operator*(const PoseBelief& outer, const PoseBelief& inner) {
  const Vec2 axis = direction(outer.mean.heading);
  const Vec2 lever = rotate(inner.mean.position, axis);
  Eigen::Matrix3d turn = Eigen::Matrix3d::Identity();
  turn.topLeftCorner<2, 2>() << axis.x, -axis.y, axis.y, axis.x;
  return {shifted(outer.mean, {lever.x, lever.y, inner.mean.heading}),
          levered(outer.covariance, lever) + turn * inner.covariance * turn.transpose()};
}

Eigen::Matrix3d drifted(const Eigen::Matrix3d& covariance, Vec2 move, double turn,
                        const OdometrySpec& odometry) {
  const double distance = norm(move);
  const Vec2 along = distance > 0 ? Vec2{move.x / distance, move.y / distance} : Vec2{};
  const Eigen::Vector3d by_distance(along.x, along.y, 0);
  const Eigen::Vector3d by_turn(-move.y / 2, move.x / 2, 1);
  return levered(covariance, move) +
         odometry.distance_variance(distance) * by_distance * by_distance.transpose() +
         odometry.heading_variance(distance, turn) * by_turn * by_turn.transpose();
}

void Travel::add_step(Vec2 move, double turn, double duration, const OdometrySpec& odometry) {
  motion = {shifted(motion.mean, {move.x, move.y, turn}),
            drifted(motion.covariance, move, turn, odometry)};
  // A robot may creep while its odometry stands, as when that reports the commands.
  constexpr double kCreepSpeed = 0.01;
  const double way = norm(move) + kCreepSpeed * duration;
  slip = levered(slip, move);
  slip.diagonal() += Eigen::Vector3d(way, way, way + std::abs(turn));
  seconds += duration;
}

Travel Travel::at_mount(const Pose& robot_from_sensor) const {
  if (robot_from_sensor == Pose{}) {
    return *this;
  }
  const auto moved = [&](const Eigen::Matrix3d& covariance) {
    return PoseBelief{inverse(robot_from_sensor)} * PoseBelief{motion.mean, covariance} *
           PoseBelief{robot_from_sensor};
  };
  return {moved(motion.covariance), moved(slip).covariance, seconds};
}

void BeliefSum::add(const PoseBelief& belief, double weight) {
  const Eigen::Vector3d offset = difference(belief.mean, reference_);
  weight_ += weight;
  offsets_ += weight * offset;
  squares_ += weight * (belief.covariance + offset * offset.transpose());
}

PoseBelief BeliefSum::merged() const {
  const Eigen::Vector3d mean = offsets_ / weight_;
  return {shifted(reference_, mean), squares_ / weight_ - mean * mean.transpose()};
}

}  // namespace fuseloop
