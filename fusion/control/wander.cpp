#include "fusion/control/wander.hpp"

namespace fuseloop {
namespace {

/// The room that it keeps in hand for an escape, in widths of the car.
constexpr double kSpareRoom = 0.15;
/// In lengths: how far behind the car an escape aims, and where it ends.
constexpr double kEscapeAim = 30;
constexpr double kEscapeWay = 2;

}  // namespace

Wish Wander::desire(const Situation& situation) {
  if (escape_ && is_over(*escape_, situation.car)) {
    escape_.reset();
    backing_off_.reset();
  }
  if (!escape_) {
    const Command wish = backing_off_.filter(situation, {speed_, 0});
    if (backing_off_.reversals() <= 1 || situation.memory == nullptr) {
      return {.command = wish, .spare_room = kSpareRoom * robot_.car.width};
    }
    escape_ = {Navigator({.robot = robot_, .first_guess = {}}), Transform(situation.car.pose)};
    escape_->navigator.restart(situation.now);
  }
  const Vec2 aim = escape_->start * Vec2{-kEscapeAim * robot_.car.length, 0};
  escape_->navigator.observe(situation);
  return escape_->navigator.steer(
      situation, {Transform(situation.world_from_odom) * aim, robot_.car.length}, speed_);
}

bool Wander::is_over(const Escape& escape, const CarState& car) const {
  const double way = norm(car.pose.position - escape.start.origin);
  return (car.wheels.speed > 0 && way > kEscapeWay * robot_.car.length) ||
         escape.navigator.is_stuck();
}

void Wander::publish(Signals& signals) const {
  signals.add("task.escaping", "", "1 while the planner leads it out of a nook.",
              [this] { return escape_ ? 1 : 0; });
  const auto draw = [this](Time now) {
    return escape_ ? escape_->navigator.sketch(now) : std::vector<Sketch>{};
  };
  signals.sketches.push_back({Navigator::sketch_kinds(), draw});
}

}  // namespace fuseloop
