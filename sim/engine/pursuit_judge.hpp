// Judges a pursuit by the truth: whether what the agent believes in is the target, and whether the
// robot is at it.
#pragma once

#include "fusion/control/agent.hpp"
#include "sim/metrics/scores.hpp"
#include "sim/world/world.hpp"

namespace fuseloop {

class PursuitJudge {
 public:
  /// `target` is a poster, and must outlive this.
  PursuitJudge(const Body& target, const CameraSpec& camera) : camera_(camera), target_(target) {}

  /// After each control cycle.
  void watch(Time now, const Pose& robot, const std::optional<TargetClaim>& claim);
  /// For a robot that says that it has arrived. Returns whether it is at the target.
  bool judge_arrival(double stand_off);

  PursuitScores scores() const;
  void publish(Signals& signals) const;

 private:
  bool frames_target(PixelBox box) const;
  bool faces_target() const;

  CameraSpec camera_;
  const Body& target_;

  Time last_watch_{};
  Vec2 target_in_camera_;
  bool is_tracked_ = false;  // The agent says what it believes in.
  bool last_saw_target_ = false;
  bool was_misled_ = false;
  std::int64_t give_ups_ = 0;
  std::int64_t abandoned_ = 0;
  Time wasted_{};
  bool reached_ = false;
};

}  // namespace fuseloop
