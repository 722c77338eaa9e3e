// Keeps the car on a path: the path's own curvature, looked at a little ahead, plus a correction.
// It slows down wherever the wheels need time to turn, and stops where the path changes direction.
#pragma once

#include "fusion/core/briefing.hpp"
#include "fusion/planning/path.hpp"

namespace fuseloop {

class PathFollower {
 public:
  explicit PathFollower(const RobotSpec& robot) : robot_(robot) {}

  /// With `stop_at_end` false, it expects a longer path before it gets there.
  void start(Path path, bool stop_at_end);
  Command follow(const CarState& car, double cruise_speed);

  bool is_done() const { return leg_ == path_.size(); }
  /// In reverse, or about to be.
  bool is_manoeuvring() const;
  double remaining() const;
  /// How far the body is from where it should be.
  double deviation() const { return deviation_; }
  std::span<const Leg> legs() const { return std::span(path_).subspan(leg_); }

 private:
  Pose locate(const Pose& pose);
  double mean_curvature(double length) const;
  double speed_for_turning(double steering_change) const;
  double speed_limit() const;

  RobotSpec robot_;
  Path path_;
  bool stop_at_end_ = true;
  std::size_t leg_ = 0;
  double along_ = 0;  // Metres into that leg.
  double deviation_ = 0;
};

}  // namespace fuseloop
