#include "sim/engine/pursuit_judge.hpp"

namespace fuseloop {

void PursuitJudge::watch(Time now, const Pose& robot, const std::optional<TargetClaim>& claim) {
  wasted_ += was_misled_ ? now - last_watch_ : Time{};
  last_watch_ = now;
  const Transform world_from_camera = Transform(robot) * Transform(camera_.robot_from_sensor);
  target_in_camera_ = world_from_camera.to_local(target_.world_from_body(now).origin);
  is_tracked_ = claim.has_value();
  if (!claim) {
    last_saw_target_ = faces_target();
    return;
  }
  if (claim->box) {
    last_saw_target_ = frames_target(*claim->box);
  }
  const bool is_right = last_saw_target_ && !target_.hidden;
  was_misled_ = claim->is_held && !is_right;
  abandoned_ += is_right ? claim->give_ups - give_ups_ : 0;
  give_ups_ = claim->give_ups;
}

// The margin of half a poster allows for the frame's age.
bool PursuitJudge::frames_target(PixelBox box) const {
  const auto [depth, left] = target_in_camera_;
  const double slope = (camera_.columns - box.left - box.right) / (2 * camera_.focal_length());
  return !target_.hidden && depth > 0 &&
         std::abs(slope * depth - left) <= target_.tree->bounds().size().y;
}

bool PursuitJudge::faces_target() const {
  return !target_.hidden && std::abs(angle_of(target_in_camera_)) <= camera_.fov / 2;
}

bool PursuitJudge::judge_arrival(double stand_off) {
  constexpr double kTolerance = 1.25;
  reached_ = last_saw_target_ && norm(target_in_camera_) <= kTolerance * stand_off;
  return reached_;
}

PursuitScores PursuitJudge::scores() const {
  PursuitScores scores;
  scores.target_reached = reached_ ? 1 : 0;
  if (is_tracked_) {
    scores.give_ups = static_cast<double>(give_ups_);
    scores.targets_abandoned = static_cast<double>(abandoned_);
    scores.time_wasted = to_seconds(wasted_);
  }
  return scores;
}

void PursuitJudge::publish(Signals& signals) const {
  signals.add("target.distance", "m", "The truth, from the camera.",
              [this] { return norm(target_in_camera_); });
  signals.add("target.abandoned", "", "Give-ups on the target itself, while it was there.",
              [this] { return static_cast<double>(abandoned_); });
  signals.add("target.time_wasted", "s", "Spent believing in something else, or in a target gone.",
              [this] { return to_seconds(wasted_); });
  signals.add("target.reached", "", "1 once the robot has stopped at it.",
              [this] { return reached_ ? 1 : 0; });
}

}  // namespace fuseloop
