#include "sim/robot/vehicle.hpp"

namespace fuseloop {
namespace {

/// Floats are precise to a micrometre this far from Box2D's origin.
constexpr double kLongestChassisRange = 4;

}  // namespace

Vehicle::Vehicle(const CarSpec& car, const Pose& start, const World& world, Time step,
                 CollisionHandler on_collision)
    : car_(car),
      world_(world),
      step_(to_seconds(step)),
      on_collision_(std::move(on_collision)),
      contacts_(car.footprint(), world),
      chassis_(car.footprint(), world, contacts_) {
  chassis_.place(start, now_, 0);
  notice_change();
}

void Vehicle::set_order(Command order, Time now) {
  if (now > drive_.reached) {
    drive_until(now);
  }
  order_ = order;
}

void Vehicle::drive_until(Time time) {
  const double duration = to_seconds(time - drive_.reached);
  const Command wheels = car_.respond(drive_.wheels, order_, duration);
  const double curvature = wheels.steering == drive_.wheels.steering
                               ? drive_.curvature
                               : car_.curvature(wheels.steering);
  const double length = duration * (drive_.wheels.speed + wheels.speed) / 2;
  drive_ = {time, wheels, curvature, drive_.length + length,
            drive_.turn + length * (drive_.curvature + curvature) / 2};
}

void Vehicle::advance(Time now) {
  drive_until(now);
  wheels_ = drive_.wheels;
  curvature_ = drive_.curvature;
  double speed = drive_.length / step_;
  double yaw_rate = drive_.turn / step_;
  while (now_ < now) {
    if (contacts_.holds(speed)) {
      wheels_.speed = speed = yaw_rate = 0;
    }
    const Chassis::Step part = roll(end_of_part(now, speed, yaw_rate), speed, yaw_rate);
    if (part.deflected) {
      wheels_.speed = speed = part.speed;
      yaw_rate = speed * curvature_;
    }
  }
  drive_ = {now, wheels_, curvature_};
}

Time Vehicle::end_of_part(Time end_of_step, double speed, double yaw_rate) const {
  const double left = to_seconds(end_of_step - now_);
  const double others = world_.top_speed(now_);
  const double own =
      std::abs(speed) + std::abs(yaw_rate) * car_.reach() + (contacts_.is_pushed() ? others : 0);
  const double closing = (own + others) * left;
  if (closing == 0 || closing < contacts_.clearance() - closing_since_measure_) {
    return end_of_step;
  }
  return now_ + std::max(to_time(contacts_.safe_time(chassis_.pose(), now_, own, left)), Time{1});
}

Chassis::Step Vehicle::roll(Time until, double speed, double yaw_rate) {
  const double seconds = to_seconds(until - now_);
  const double others = world_.top_speed(now_);
  now_ = until;
  moving_ = speed != 0;
  const Chassis::Step step = chassis_.roll(speed, yaw_rate, seconds, now_);
  distance_ += step.distance;
  shoved_speed_ = step.deflected ? step.distance / seconds : 0;

  const double closing = step.distance + std::abs(step.turn) * car_.reach() + others * seconds;
  closing_since_measure_ += closing;
  chassis_range_ -= closing;
  if (closing > 0 && contacts_.clearance() - closing_since_measure_ <
                         std::max(min_clearance_, Contacts::kReleasingGap)) {
    measure();
  }
  if (chassis_range_ < 0) {
    replace_chassis();
  }
  return step;
}

bool Vehicle::is_at_rest() const {
  constexpr double kRestingSpeed = 1e-3;
  return std::max(std::abs(wheels_.speed), shoved_speed_) < kRestingSpeed;
}

void Vehicle::teleport(const Pose& pose, Time now) {
  rolled_from_world_ = rolled_pose_at(now) * inverse(pose);
  // It lands at `pose` now, which may be part of the way through a step.
  chassis_.place(pose * between(pose_at(now), chassis_.pose()), now_, 0);
  notice_change();
}

void Vehicle::notice_change() {
  measure(true);
  replace_chassis();
}

Pose Vehicle::pose_at(Time time) const {
  if (time == now_) {
    return chassis_.pose();
  }
  const double duration = to_seconds(time - now_);
  return chassis_.pose() * along_arc(wheels_.speed * duration, yaw_rate() * duration);
}

Pose Vehicle::rolled_pose_at(Time time) const {
  return rolled_from_world_ ? *rolled_from_world_ * pose_at(time) : pose_at(time);
}

double Vehicle::clearance() {
  if (closing_since_measure_ > 0) {
    measure();
  }
  return contacts_.clearance();
}

void Vehicle::measure(bool after_jump) {
  for (const SolidId solid : contacts_.measure(chassis_.pose(), now_, after_jump)) {
    on_collision_(solid, moving_);
  }
  if (contacts_.has_released()) {
    chassis_range_ = -kInfinity;  // Box2D must be told of that solid again.
  }
  min_clearance_ = std::min(min_clearance_, contacts_.clearance());
  closing_since_measure_ = 0;
}

void Vehicle::replace_chassis() {
  const double corner_speed = car_.max_speed * (1 + car_.reach() / car_.turning_radius());
  const double one_step = (corner_speed + 2 * world_.top_speed(now_)) * step_;
  const double allowance = 2 * one_step + Contacts::kReleasingGap;
  chassis_range_ =
      std::min(std::max(clearance() - allowance, car_.length / 2), kLongestChassisRange);
  chassis_.place(chassis_.pose(), now_, chassis_range_ + 0.99 * allowance);
}

}  // namespace fuseloop
