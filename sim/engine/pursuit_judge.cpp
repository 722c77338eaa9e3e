#include "sim/engine/pursuit_judge.hpp"

#include "fusion/control/target_tracker.hpp"

namespace fuseloop {

PursuitJudge::PursuitJudge(const std::string& target, const CameraSpec& camera, const World& world,
                           const CameraRig& rig, const TargetTracker& tracker)
    : camera_(camera), target_(world.scripted(target)), rig_(rig), tracker_(tracker) {}

void PursuitJudge::watch(Time now) {
  wasted_ += was_misled_ ? now - last_watch_ : Time{};
  last_watch_ = now;
  target_in_camera_ = rig_.world_from_camera().to_local(target_.world_from_body(now).origin);
  if (const auto box = tracker_.box()) {
    last_saw_target_ = frames_target(*box);
  }
  const bool is_right = last_saw_target_ && !target_.hidden;
  was_misled_ = tracker_.target() != nullptr && !is_right;
  abandoned_ += is_right ? tracker_.give_ups() - give_ups_ : 0;
  give_ups_ = tracker_.give_ups();
}

// The margin of half a poster allows for the frame's age.
bool PursuitJudge::frames_target(PixelBox box) const {
  const auto [depth, left] = target_in_camera_;
  const double slope = (camera_.columns - box.left - box.right) / (2 * camera_.focal_length());
  return !target_.hidden && depth > 0 &&
         std::abs(slope * depth - left) <= target_.tree->bounds().size().y;
}

bool PursuitJudge::judge(Time now, const Task& task) {
  constexpr double kTolerance = 1.25;
  watch(now);
  reached_ = task.progress() == Progress::arrived && last_saw_target_ &&
             norm(target_in_camera_) <= kTolerance * task.stand_off().value_or(0);
  return reached_;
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
