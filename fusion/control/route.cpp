#include "fusion/control/route.hpp"

namespace fuseloop {

void Route::Options::describe(Fields& fields, const RobotSpec& robot) {
  describe_cruise_speed(fields, speed, robot.car);
  look_ahead = std::max(robot.car.turning_radius(), 2 * speed * robot.control_period());
  fields.real("look_ahead", look_ahead, metres(0.001, 1000),
              "How far along a straight leg it aims. The default is its turning radius.");
}

void GoTo::Options::describe(Fields& fields, const RobotSpec& robot) {
  Route::Options::describe(fields, robot);
  keep_to_legs = false;
}

Route::Route(const Options& options, const Briefing& briefing)
    : options_(options),
      mission_(briefing.mission),
      car_(briefing.robot.car),
      backing_off_(briefing.robot, options.speed),
      navigator_(briefing),
      leg_start_(briefing.first_guess.position) {
  if (mission_.waypoints.empty()) {
    throw std::invalid_argument("a route needs a mission with waypoints in its briefing");
  }
}

Wish Route::desire(const Situation& situation) {
  const Pose pose = situation.world_from_robot();
  pass_waypoints(pose.position);

  // It stops well inside the tolerance, which leaves the rest for the error of its estimate.
  const bool there = norm(target() - pose.position) < mission_.tolerance / 4 ||
                     (navigating_ && navigator_.has_arrived());
  stopping_ = stopping_ || (on_last_leg() && there);
  if (stopping_) {
    stopped_ = situation.car.wheels.speed == 0;
    return {};
  }

  if (situation.memory != nullptr) {
    navigator_.observe(situation);
    if (!navigating_ &&
        (!options_.keep_to_legs || backing_off_.active() || is_leg_obstructed(situation))) {
      navigating_ = true;
      navigator_.restart(situation.now);
    }
  }
  if (navigating_) {
    const double tolerance = on_last_leg() ? mission_.tolerance : passing_distance();
    return navigator_.steer(situation, {target(), tolerance}, options_.speed);
  }
  return {backing_off_.filter(situation, pursue(pose))};
}

void Route::pass_waypoints(Vec2 position) {
  // A waypoint that it cannot reach is left out, unless it is the last.
  if (navigating_ && !on_last_leg() && navigator_.is_stuck()) {
    next_leg();
  }
  for (std::size_t i = 0; i < mission_.waypoints.size() && !on_last_leg(); ++i) {
    const Vec2 offset = position - target();
    const bool overshot =
        dot(offset, target() - leg_start_) > 0 && norm(offset) < 2 * passing_distance();
    if (norm(offset) > passing_distance() && !overshot) {
      return;
    }
    next_leg();
  }
}

void Route::next_leg() {
  leg_start_ = target();
  ++passed_;
  navigating_ = false;
  backing_off_.reset();
}

bool Route::is_leg_obstructed(const Situation& situation) const {
  const Transform world_from_odom(situation.world_from_odom);
  const Vec2 here = situation.car.pose.position;
  const double ahead =
      car_.reach() + 2 * car_.turning_radius() + car_.braking_distance(options_.speed);
  return navigator_.is_obstructed(
      here, world_from_odom.to_local(aim_point(world_from_odom * here, ahead)));
}

Vec2 Route::aim_point(Vec2 position, double ahead) const {
  const Vec2 abreast = nearest_on_segment(leg_start_, target(), position);
  const double remaining = norm(target() - abreast);
  return remaining <= ahead ? target() : abreast + ahead / remaining * (target() - abreast);
}

Command Route::pursue(const Pose& pose) const {
  const Vec2 aim_in_world = aim_point(pose.position, options_.look_ahead);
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
      norm(aim - Vec2{0, side * radius}) < radius - mission_.tolerance / 5) {
    steering = 0;
  }
  const double approach_speed = std::sqrt(car_.max_braking * norm(target() - pose.position));
  return {std::min(options_.speed, approach_speed), steering};
}

Progress Route::progress() const {
  if (stopped_) {
    return Progress::arrived;
  }
  if (navigating_ && on_last_leg() && navigator_.is_stuck()) {
    return Progress::stuck;
  }
  return on_last_leg() ? Progress::last_leg : Progress::under_way;
}

void Route::publish(Signals& signals) const {
  signals.add("task.waypoints_passed", "", "How many waypoints lie behind, over all laps.",
              [this] { return static_cast<double>(passed_); });
  navigator_.publish(signals);
}

}  // namespace fuseloop
