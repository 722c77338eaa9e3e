// Judges a pursuit by the truth: whether what the robot believes in is the target, and whether it
// has stopped at it. Nothing here reaches the controller.
#pragma once

#include "sim/run/camera_rig.hpp"

namespace fuseloop {

class PursuitJudge {
 public:
  /// `target` is a poster's name. The world, the rig and the tracker must outlive this.
  PursuitJudge(const std::string& target, const CameraSpec& camera, const World& world,
               const CameraRig& rig, const TargetTracker& tracker);

  /// After each control cycle. Returns whether the task has ended at the target.
  bool judge(Time now, const Task& task);

  void publish(Signals& signals) const;

 private:
  void watch(Time now);
  bool frames_target(PixelBox box) const;

  CameraSpec camera_;
  const Body& target_;
  const CameraRig& rig_;
  const TargetTracker& tracker_;

  Time last_watch_{};
  Vec2 target_in_camera_;
  bool last_saw_target_ = false;
  bool was_misled_ = false;
  std::int64_t give_ups_ = 0;
  std::int64_t abandoned_ = 0;
  Time wasted_{};
  bool reached_ = false;
};

}  // namespace fuseloop
