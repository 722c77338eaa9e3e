// An extended Kalman filter on the upper left and lower right corners of the target's bounding box
// (Murphy, Hawkins and Schoppers, section 3.2; the model is reconstructed). Its state is the
// target's position and velocity in the odom frame, so the robot's own turning is no surprise.
#pragma once

#include "fusion/tracking/patch.hpp"

namespace fuseloop {

class BoxFilter {
 public:
  /// `size` is the target's width and height. Its velocity wanders by `agility` m/s in a second.
  BoxFilter(const CameraSpec& camera, Vec2 size, double agility);

  /// Begins each frame: `elapsed` seconds have passed, and the camera is here.
  void predict(double elapsed, const Transform& odom_from_camera);
  /// Whether the patch lies where the target may be.
  bool admits(const Patch& patch) const;
  void correct(const Patch& patch);
  /// Drops the track, and starts one at the patch.
  void start(const Patch& patch);

  Vec2 position() const { return {state_[0], state_[1]}; }
  /// The paper's LOCALIZATION, as a share of the field of view and at most 1: the width of the
  /// region where the target could be, plus how far it was from where it was expected.
  double error() const;

 private:
  Vec2 in_camera() const { return odom_from_camera_.to_local(position()); }
  bool is_in_front() const;
  /// The standard deviation of the box's column.
  double column_sigma() const;

  CameraSpec camera_;
  double focal_length_;
  Vec2 size_;
  double agility_;
  Transform odom_from_camera_;
  bool started_ = false;
  std::array<double, 4> state_{};
  std::array<double, 16> covariance_{};
  double surprise_ = 0;  // In pixels.
};

}  // namespace fuseloop
