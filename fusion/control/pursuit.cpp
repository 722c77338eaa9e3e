#include "fusion/control/pursuit.hpp"

namespace fuseloop {

void Pursuit::Options::describe(Fields& fields, const RobotSpec& robot) {
  if (!robot.has_target) {
    fields.reject("type", "needs [sensors.camera], and a poster named by briefing.target");
  }
  patrol.describe(fields, robot);
}

Pursuit::Pursuit(const Options& options, const Briefing& briefing)
    : options_(options),
      stand_off_(briefing.mission.stand_off.value_or(0)),
      car_(briefing.robot.car),
      camera_mount_(briefing.robot.camera.value_or(CameraSpec{}).robot_from_sensor.position),
      backing_off_(briefing.robot, options.patrol.speed),
      navigator_(briefing, options.patrol.patience) {
  if (!briefing.mission.waypoints.empty()) {
    patrol_.emplace(options.patrol, briefing);
  }
}

Wish Pursuit::desire(const Situation& situation) {
  return situation.target != nullptr ? approach(situation, *situation.target) : search(situation);
}

Wish Pursuit::search(const Situation& situation) {
  navigating_ = false;
  if (patrol_) {
    backing_off_.reset();
    return patrol_->desire(situation);
  }
  return {backing_off_.filter(situation, {options_.patrol.speed, side_ * car_.max_steering})};
}

Wish Pursuit::approach(const Situation& situation, const TargetEstimate& target) {
  const Vec2 aim = Transform(situation.car.pose).to_local(target.position);
  const double to_go = norm(aim - camera_mount_) - stand_off_;
  side_ = aim.y >= 0 ? 1 : -1;
  if (situation.memory != nullptr) {
    choose_way(situation, target);
  }
  if (to_go <= 0) {
    arrived_ = target.in_view && situation.car.wheels.speed == 0;
    backing_off_.reset();
    return {};
  }
  if (navigating_) {
    const Goal goal{Transform(situation.world_from_odom) * target.position,
                    stand_off_ + norm(camera_mount_)};
    return navigator_.steer(situation, goal, options_.patrol.speed);
  }

  // It turns harder than an arc to the target would, to keep that in the middle of the view.
  const double bearing = angle_of(aim);
  const double curvature = 2 * bearing / std::min(norm(aim), 2 * car_.turning_radius());
  const double speed = std::sqrt(car_.max_braking * (to_go + stand_off_ / 10));
  return {backing_off_.filter(
      situation, {std::min(options_.patrol.speed, speed), car_.steering_for(curvature)})};
}

// A detour turns the camera away, so it plans one only once the avoidance has found no way past.
void Pursuit::choose_way(const Situation& situation, const TargetEstimate& target) {
  navigator_.observe(situation);
  if (backing_off_.active()) {
    navigating_ = true;
    navigator_.restart(situation.now);
    backing_off_.reset();
  } else if (navigating_) {
    const Vec2 here = situation.car.pose.position;
    const Vec2 way = target.position - here;
    const double share = std::max(1 - (stand_off_ + car_.width) / norm(way), 0.0);
    const bool is_open = target.in_view && !navigator_.is_obstructed(here, here + share * way);
    navigating_ = !is_open && !navigator_.has_arrived() && !navigator_.is_stuck();
  }
}

void Pursuit::publish(Signals& signals) const {
  signals.sketches.push_back(
      {Navigator::sketch_kinds(), [this](Time now) { return navigator_.sketch(now); }});
  signals.add("task.detour", "", "1 while it follows a plan round something in its way.",
              [this] { return navigating_ ? 1 : 0; });
  if (patrol_) {
    patrol_->publish(signals);
  }
}

}  // namespace fuseloop
