#include "sim/robot/vehicle.hpp"

namespace fuseloop {
namespace {

/// A contact lasts until the gap is this wide again, so that a scrape counts once.
constexpr double kReleasingGap = 0.02;
/// Floats are precise to a micrometre this far from Box2D's origin.
constexpr double kLongestChassisRange = 4;

}  // namespace

Vehicle::Vehicle(const CarSpec& car, const Pose& start, const World& world, Time step,
                 CollisionHandler on_collision)
    : car_(car),
      world_(world),
      step_(to_seconds(step)),
      on_collision_(std::move(on_collision)),
      chassis_(car.footprint(), step) {
  chassis_.place(start, world, now_, 0);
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
  now_ = now;
  drive_until(now);
  if (drive_.length > 0 ? held_ahead_ : held_behind_) {
    drive_ = {now, {0, drive_.wheels.steering}, drive_.curvature};
  }
  moving_ = drive_.length != 0;
  const Chassis::Step step = chassis_.roll(drive_.length / step_, drive_.turn / step_, world_, now);
  wheels_ = {step.deflected ? step.speed : drive_.wheels.speed, drive_.wheels.steering};
  curvature_ = drive_.curvature;
  drive_ = {now, wheels_, curvature_};
  distance_ += step.distance;

  const double closing =
      step.distance + std::abs(step.turn) * car_.reach() + world_.top_speed() * step_;
  closing_since_measure_ += closing;
  chassis_range_ -= closing;
  if (closing > 0 &&
      clearance_ - closing_since_measure_ < std::max(min_clearance_, kReleasingGap)) {
    measure();
  }
  if (chassis_range_ < 0) {
    replace_chassis(chassis_.pose());
  }
}

void Vehicle::teleport(const Pose& pose, Time now) {
  rolled_from_world_ = rolled_pose_at(now) * inverse(pose);
  // It lands at `pose` now, which may be part of the way through a step.
  chassis_.place(pose * between(pose_at(now), chassis_.pose()), world_, now_, 0);
  notice_change();
}

void Vehicle::notice_change() {
  may_be_buried_ = true;
  measure();
  replace_chassis(chassis_.pose());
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
  return clearance_;
}

void Vehicle::measure() {
  const Transform world_from_robot(chassis_.pose());
  std::vector<SolidId> still_touched;
  const auto touch = [&](SolidId solid, double gap) {
    const bool known = std::ranges::find(contacts_, solid) != contacts_.end();
    if ((known || gap <= kTouchingGap) &&
        std::ranges::find(still_touched, solid) == still_touched.end()) {
      still_touched.push_back(solid);
      if (!known) {
        on_collision_(solid, moving_);
      }
    }
  };

  double reach = kInfinity;
  clearance_ = kInfinity;
  held_ahead_ = held_behind_ = false;
  world_.search(world_from_robot, car_.footprint(), now_, reach,
                [&](std::uint32_t body, const Piece& piece, double gap) {
                  clearance_ = std::min(clearance_, gap);
                  reach = std::max(clearance_, kReleasingGap);
                  if (gap <= kReleasingGap) {
                    touch({body, piece.solid}, gap);
                  }
                  if (gap <= kTouchingGap && world_.bodies()[body].passes_through()) {
                    const Vec2 centre = car_.footprint().centre();
                    (nearest_on_segment(piece.from, piece.to, centre).x >= centre.x
                         ? held_ahead_
                         : held_behind_) = true;
                  }
                });
  if (may_be_buried_) {
    const auto solid = world_.solid_at(world_from_robot * car_.footprint().centre(), now_);
    may_be_buried_ = solid.has_value();
    if (solid) {
      clearance_ = 0;
      touch(*solid, 0);
    }
  }

  contacts_ = std::move(still_touched);
  min_clearance_ = std::min(min_clearance_, clearance_);
  closing_since_measure_ = 0;
}

void Vehicle::replace_chassis(const Pose& pose) {
  const double corner_speed = car_.max_speed * (1 + car_.reach() / car_.turning_radius());
  const double one_step = (corner_speed + 2 * world_.top_speed()) * step_;
  const double allowance = 2 * one_step + kReleasingGap;
  chassis_range_ =
      std::min(std::max(clearance() - allowance, car_.length / 2), kLongestChassisRange);
  chassis_.place(pose, world_, now_, chassis_range_ + 0.99 * allowance);
}

}  // namespace fuseloop
