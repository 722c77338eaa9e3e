// A Gaussian over (x, y, heading), and how odometry carries it along.
#pragma once

#include <Eigen/Core>

#include "fusion/core/sensors.hpp"

namespace fuseloop {

struct PoseBelief {
  Pose mean;
  Eigen::Matrix3d covariance = Eigen::Matrix3d::Zero();

  /// The logarithm of the volume of pose space that it covers: one over its peak density.
  double log_volume() const;
};

/// `to` less `from`, with the heading the short way round.
inline Eigen::Vector3d difference(const Pose& to, const Pose& from) {
  const Vec2 offset = to.position - from.position;
  return {offset.x, offset.y, wrap_angle(to.heading - from.heading)};
}

inline Pose shifted(const Pose& pose, const Eigen::Vector3d& by) {
  return {pose.position + Vec2{by.x(), by.y()}, wrap_angle(pose.heading + by.z())};
}

inline Eigen::Matrix3d covariance_of(double position_sigma, double heading_sigma) {
  return Eigen::Vector3d(position_sigma, position_sigma, heading_sigma).cwiseAbs2().asDiagonal();
}

/// As for poses, with independent errors.
PoseBelief operator*(const PoseBelief& outer, const PoseBelief& inner);

/// The covariance after one step of odometry. `move` is in the covariance's own frame.
Eigen::Matrix3d drifted(const Eigen::Matrix3d& covariance, Vec2 move, double turn,
                        const OdometrySpec& odometry);

/// The motion between two scans, in the frame of the first.
struct Travel {
  PoseBelief motion;  ///< With the errors of the odometry's data sheet.
  /// The further covariance if the odometry also slips, by one metre and one radian for each
  /// square root of a metre.
  Eigen::Matrix3d slip = Eigen::Matrix3d::Zero();
  double seconds = 0;

  /// `move` is in the frame of the first scan.
  void add_step(Vec2 move, double turn, double duration, const OdometrySpec& odometry);
  /// The same travel of something that is mounted on the robot.
  Travel at_mount(const Pose& robot_from_sensor) const;
};

/// The mean and covariance of weighted beliefs. Headings count from that of `reference`.
class BeliefSum {
 public:
  explicit BeliefSum(const Pose& reference) : reference_(reference) {}

  void add(const PoseBelief& belief, double weight);
  double weight() const { return weight_; }
  PoseBelief merged() const;

 private:
  Pose reference_;
  double weight_ = 0;
  Eigen::Vector3d offsets_ = Eigen::Vector3d::Zero();
  Eigen::Matrix3d squares_ = Eigen::Matrix3d::Zero();
};

}  // namespace fuseloop
