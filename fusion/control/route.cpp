#include "fusion/control/route.hpp"

namespace fuseloop {
namespace {

// In tolerances: where it stops at the goal, where a visit counts, and where a near miss does.
constexpr double kArrival = 0.25;
constexpr double kVisit = 0.5;
constexpr double kNearMiss = 0.75;
/// With no planner to mend a miss, it nears the goal slowly, since the experts bend a slow command
/// less. In seconds.
constexpr double kSettlingTime = 1.5;

}  // namespace

void Route::Options::describe(Fields& fields, const RobotSpec& robot) {
  describe_cruise_speed(fields, speed, robot.car);
  look_ahead = std::max(robot.car.turning_radius(), 2 * speed * robot.control_period());
  fields.real("look_ahead", look_ahead, metres(0.001, 1000),
              "How far along a straight leg it aims. The default is its turning radius.");
  fields.time(
      "patience", patience, kAnyInstant,
      "How long it waits for a closed way to open. If it cannot move, it tries for twice as long.");
}

void GoTo::Options::describe(Fields& fields, const RobotSpec& robot) {
  Route::Options::describe(fields, robot);
  keep_to_legs = false;
}

Route::Route(const Options& options, const Briefing& briefing)
    : options_(options),
      mission_(briefing.mission),
      ways_to_goal_(mission_.waypoints.size()),
      car_(briefing.robot.car),
      backing_off_(briefing.robot, options.speed),
      navigator_(briefing, options.patience),
      // The planner gets a second try, after it has forgotten the ways that it found closed.
      standstill_(briefing.robot, options.speed, 2 * options.patience),
      leg_start_(briefing.first_guess.position),
      last_position_(leg_start_) {
  if (mission_.waypoints.empty()) {
    throw std::invalid_argument("a route needs a mission with waypoints in its briefing");
  }
  for (std::size_t number = ways_to_goal_.size() - 1; number > 0; --number) {
    ways_to_goal_[number - 1] =
        ways_to_goal_[number] + norm(waypoint(number) - waypoint(number - 1));
  }
}

Wish Route::desire(const Situation& situation) {
  const Pose pose = situation.world_from_robot();
  pass_waypoints(pose.position);
  last_position_ = pose.position;

  stopping_ = stopping_ || (on_last_leg() && should_stop(pose, situation.car.wheels.speed));
  if (stopping_) {
    stopped_ = situation.car.wheels.speed == 0;
    return {};
  }

  if (situation.memory != nullptr) {
    navigator_.observe(situation);
    if (!navigating_ && (!options_.keep_to_legs || backing_off_.active() || needs_manoeuvre(pose) ||
                         is_leg_obstructed(situation))) {
      navigating_ = true;
      if (left_out_in_a_row_ > 0) {
        navigator_.restart_impatiently(situation.now);
      } else {
        navigator_.restart(situation.now);
      }
    }
  }
  const Wish wish =
      navigating_ ? navigator_.steer(situation, {target(), passing_distance()}, options_.speed)
                  : Wish{backing_off_.filter(situation, pursue(pose, situation.memory != nullptr))};
  why_stuck_ = find_why_stuck(situation);
  return wish;
}

bool Route::should_stop(const Pose& pose, double speed) const {
  const Vec2 goal = Transform(pose).to_local(target());
  if (norm(goal) < kArrival * mission_.tolerance) {
    return true;
  }
  if (navigating_) {
    return navigator_.has_arrived();
  }
  // The avoidance may keep it a little to one side. It then stops abreast of the goal.
  const Vec2 from_rest = goal - Vec2{std::copysign(car_.braking_distance(speed), speed), 0};
  return from_rest.x * speed < 0 && norm(from_rest) < kNearMiss * mission_.tolerance;
}

double Route::passing_distance() const {
  return mission_.guide && !on_last_leg() ? std::max(options_.look_ahead, mission_.tolerance)
                                          : mission_.tolerance;
}

void Route::pass_waypoints(Vec2 position) {
  // A waypoint that it cannot reach is left out, unless it is the last.
  if (navigating_ && !on_last_leg() && (navigator_.is_stuck() || navigator_.has_arrived())) {
    if (navigator_.has_no_way()) {
      standstill_.restart();
    }
    next_leg(navigator_.is_stuck());
  }
  for (std::size_t left = mission_.waypoints.size();
       left > 0 && !on_last_leg() && has_passed(position); --left) {
    next_leg(false);
  }
}

bool Route::has_passed(Vec2 position) const {
  const Vec2 offset = position - target();
  if (mission_.guide) {
    const bool overshot = dot(offset, target() - leg_start_) > 0;
    return norm(offset) <= (overshot ? 2 : 1) * passing_distance();
  }
  const bool is_receding = norm(offset) > norm(last_position_ - target());
  const double nearest = norm(nearest_on_segment(last_position_, position, target()) - target());
  return nearest <= (is_receding ? kNearMiss : kVisit) * mission_.tolerance;
}

void Route::next_leg(bool is_left_out) {
  leg_start_ = target();
  ++passed_;
  left_out_in_a_row_ = is_left_out ? left_out_in_a_row_ + 1 : 0;
  navigating_ = false;
  backing_off_.reset();
}

std::string_view Route::find_why_stuck(const Situation& situation) {
  const bool sees_movers =
      situation.memory != nullptr && !situation.memory->movers().tracks().empty();
  standstill_.watch(situation.now, situation.car.pose.position, sees_movers);
  // With no way, the navigator has a clock of its own, and a later waypoint may have a way.
  if (standstill_.is_too_long() && !(navigating_ && navigator_.has_no_way())) {
    return situation.memory != nullptr ? "no move from here is known to be safe"
                                       : "it cannot get away from this spot";
  }
  if (left_out_in_a_row_ >= mission_.waypoints.size()) {
    return "it can reach none of the waypoints";
  }
  return navigating_ && on_last_leg() ? navigator_.why_stuck() : "";
}

bool Route::is_inside_turning_circle(Vec2 place, double slack) const {
  const double radius = car_.turning_radius();
  return norm({place.x, std::abs(place.y) - radius}) < radius - slack * mission_.tolerance;
}

// To such a waypoint, the way forwards is a loop several times as long.
bool Route::needs_manoeuvre(const Pose& pose) const {
  const Vec2 place = Transform(pose).to_local(target());
  const bool is_close_behind = place.x < 0 && norm(place) < 2 * car_.turning_radius();
  return !mission_.guide && norm(place) > mission_.tolerance &&
         (is_close_behind || is_inside_turning_circle(place, kVisit));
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

// Pure pursuit weaves if it aims too near. So it takes the furthest waypoint within the look-ahead
// to which the straight way visits all those before.
Vec2 Route::aim_past_target(Vec2 position) const {
  const std::size_t end = mission_.waypoints.size() + (mission_.loop ? passed_ : 0);
  const auto bearing = [&](Vec2 point) {
    return angle_of(unrotate(point - position, target() - position));
  };
  Vec2 aim = target();
  double rightmost = -kPi;
  double leftmost = kPi;
  for (std::size_t number = passed_ + 1; number < end; ++number) {
    const Vec2 next = waypoint(number);
    const double distance = norm(aim - position);
    const double slack = angle_of({distance, kArrival * mission_.tolerance});
    rightmost = std::max(rightmost, bearing(aim) - slack);
    leftmost = std::min(leftmost, bearing(aim) + slack);
    if (norm(next - position) > options_.look_ahead || norm(next - position) < distance ||
        bearing(next) < rightmost || bearing(next) > leftmost) {
      break;
    }
    aim = next;
  }
  return aim;
}

Command Route::pursue(const Pose& pose, bool can_plan) const {
  Vec2 aim_in_world = aim_point(pose.position, options_.look_ahead);
  if (aim_in_world == target() && !mission_.guide) {
    aim_in_world = aim_past_target(pose.position);
  }
  const Vec2 aim = Transform(pose).to_local(aim_in_world);
  const double side = aim.y >= 0 ? 1 : -1;
  double steering =
      aim.x > 0 ? car_.steering_for(2 * aim.y / squared_norm(aim)) : side * car_.max_steering;

  // On full lock it would orbit a place that lies inside its turning circle, so it first drives on.
  if ((on_last_leg() || !mission_.guide) && aim_in_world == target() &&
      is_inside_turning_circle(aim, 0.8 * (on_last_leg() ? kArrival : kVisit))) {
    steering = 0;
  }
  if (mission_.loop) {
    return {options_.speed, steering};
  }
  const double way = way_to_goal(pose.position);
  const double braking_speed = std::sqrt(car_.max_braking * way);
  const double settling_speed = can_plan || !mission_.stop ? kInfinity : way / kSettlingTime;
  return {std::min({options_.speed, braking_speed, settling_speed}), steering};
}

double Route::way_to_goal(Vec2 position) const {
  return norm(target() - position) + ways_to_goal_[passed_];
}

Progress Route::progress() const {
  if (stopped_) {
    return Progress::arrived;
  }
  if (!why_stuck_.empty()) {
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
