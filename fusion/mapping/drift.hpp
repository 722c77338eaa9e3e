#pragma once

#include "fusion/core/sensors.hpp"

namespace fuseloop {

/// Running sums of the odometry's error variance. Two of them tell how far a place may have moved
/// in the odom frame in between: distance errors add up, and each heading error acts through the
/// lever from where it arose.
class Drift {
 public:
  void add_move(const OdometrySpec& odometry, const Pose& from, const Pose& to) {
    const double distance = norm(to.position - from.position);
    const double variance =
        odometry.heading_variance(distance, wrap_angle(to.heading - from.heading));
    distance_variance_ += odometry.distance_variance(distance);
    heading_variance_ += variance;
    first_moment_ = first_moment_ + variance * to.position;
    second_moment_ += variance * squared_norm(to.position);
  }

  /// Since `earlier`, for places within `radius` of `centre`.
  double variance_since(const Drift& earlier, Vec2 centre, double radius) const {
    const double heading = heading_variance_ - earlier.heading_variance_;
    const double levered = heading * (squared_norm(centre) + square(radius)) -
                           2 * dot(centre, first_moment_ - earlier.first_moment_) + second_moment_ -
                           earlier.second_moment_;
    return distance_variance_ - earlier.distance_variance_ + std::max(levered, 0.0);
  }

 private:
  double distance_variance_ = 0;
  double heading_variance_ = 0;
  Vec2 first_moment_;
  double second_moment_ = 0;
};

}  // namespace fuseloop
