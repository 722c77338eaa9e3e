#include "fusion/control/route.hpp"

namespace fuseloop {

void Route::Options::describe(Fields& fields, const RobotSpec& robot) {
  fields.either({"waypoints", "file"});
  fields.points("waypoints", waypoints, 1, "The places to visit, in order.", Presence::optional);
  fields.points_file("file", waypoints, "The waypoints, in place of `waypoints`.");
  fields.flag("loop", loop, "Start again after the last waypoint.");
  describe_cruise_speed(fields, speed, robot.car);
  tolerance = std::max(robot.car.length / 2, 0.25);
  fields.real("tolerance", tolerance, metres(0.01, 1000),
              "How near the robot's origin must come to the last waypoint. The default is half "
              "its length, and at least 0.25.");
  look_ahead = std::max(robot.car.turning_radius(), 2 * speed * robot.control_period());
  fields.real("look_ahead", look_ahead, metres(0.001, 1000),
              "How far along the leg it aims. The default is its turning radius.");
}

Route::Route(const Options& options, const Briefing& briefing)
    : options_(options),
      car_(briefing.robot.car),
      backing_off_(briefing.robot, options.speed),
      leg_start_(briefing.first_guess.position) {}

Command Route::desire(const Situation& situation) {
  const Pose pose = situation.world_from_robot();
  pass_waypoints(pose.position);

  // It stops well inside the tolerance, which leaves the rest for the error of its estimate.
  stopping_ =
      stopping_ || (on_last_leg() && norm(target() - pose.position) < options_.tolerance / 3);
  if (stopping_) {
    stopped_ = situation.car.wheels.speed == 0;
    return {};
  }
  return backing_off_.filter(situation, pursue(pose));
}

void Route::pass_waypoints(Vec2 position) {
  const double near = std::max(options_.look_ahead, options_.tolerance);
  for (std::size_t i = 0; i < options_.waypoints.size() && !on_last_leg(); ++i) {
    const Vec2 offset = position - target();
    const bool overshot = dot(offset, target() - leg_start_) > 0 && norm(offset) < 2 * near;
    if (norm(offset) > near && !overshot) {
      return;
    }
    leg_start_ = target();
    ++passed_;
  }
}

Vec2 Route::aim_point(Vec2 position) const {
  const Vec2 abreast = nearest_on_segment(leg_start_, target(), position);
  const double remaining = norm(target() - abreast);
  if (remaining <= options_.look_ahead) {
    return target();
  }
  return abreast + options_.look_ahead / remaining * (target() - abreast);
}

Command Route::pursue(const Pose& pose) const {
  const Vec2 aim_in_world = aim_point(pose.position);
  const Vec2 aim = Transform(pose).to_local(aim_in_world);
  const double side = aim.y >= 0 ? 1 : -1;
  double steering =
      aim.x > 0 ? car_.steering_for(2 * aim.y / squared_norm(aim)) : side * car_.max_steering;
  if (!on_last_leg()) {
    return {options_.speed, steering};
  }

  // On full lock it would orbit a goal that lies inside its turning circle, so it first drives on.
  const double radius = car_.turning_radius();
  if (aim_in_world == target() &&
      norm(aim - Vec2{0, side * radius}) < radius - options_.tolerance / 4) {
    steering = 0;
  }
  const double approach_speed = std::sqrt(car_.max_braking * norm(target() - pose.position));
  return {std::min(options_.speed, approach_speed), steering};
}

std::optional<Goal> Route::goal() const {
  if (options_.loop) {
    return std::nullopt;
  }
  return Goal{options_.waypoints.back(), options_.tolerance};
}

Progress Route::progress() const {
  if (stopped_) {
    return Progress::arrived;
  }
  return on_last_leg() ? Progress::last_leg : Progress::under_way;
}

void Route::publish(Signals& signals) const {
  signals.add("task.waypoints_passed", "", "How many waypoints lie behind, over all laps.",
              [this] { return static_cast<double>(passed_); });
}

}  // namespace fuseloop
