// The robot's true body: its actuators, its motion, and what it has touched.
//
// A gap can shrink no faster than things move, so it is measured only when it might set a record or
// close. A step in which one might close is taken in parts, so that nothing jumps through the car.
#pragma once

#include <functional>

#include "fusion/core/car.hpp"
#include "sim/robot/chassis.hpp"

namespace fuseloop {

class Vehicle {
 public:
  using CollisionHandler = std::function<void(SolidId solid, bool while_moving)>;

  Vehicle(const CarSpec& car, const Pose& start, const World& world, Time step,
          CollisionHandler on_collision);

  /// It takes effect at `now`, which may be part of the way through a step.
  void set_order(Command order, Time now);
  /// One physics step, which ends at `now`.
  void advance(Time now);
  void teleport(const Pose& pose, Time now);
  /// To be called when something in the world has jumped, appeared or gone.
  void notice_change();

  /// The pose at the last step or, by the present motion, at an instant before the next.
  Pose pose_at(Time time) const;
  /// The same without teleports: what perfect odometry would say, but for its starting point.
  Pose rolled_pose_at(Time time) const;
  Command wheels() const { return wheels_; }
  double yaw_rate() const { return wheels_.speed * curvature_; }
  double distance() const { return distance_; }
  bool touching() const { return !contacts_.is_empty(); }
  /// Slower than a millimetre a second.
  bool is_at_rest() const;

  /// The gap around the body at the last step. Infinite in an empty world.
  double clearance();
  double min_clearance() const { return min_clearance_; }

 private:
  /// The actuators' progress through the present step.
  struct Drive {
    Time reached{};
    Command wheels;
    double curvature = 0;
    double length = 0;
    double turn = 0;
  };

  void drive_until(Time time);
  Time end_of_part(Time end_of_step, double speed, double yaw_rate) const;
  Chassis::Step roll(Time until, double speed, double yaw_rate);
  void measure(bool after_jump = false);
  void replace_chassis();

  CarSpec car_;
  const World& world_;
  double step_;
  CollisionHandler on_collision_;
  Contacts contacts_;
  Chassis chassis_;
  std::optional<Pose> rolled_from_world_;

  Time now_{};
  Command order_;
  Drive drive_;
  Command wheels_;
  double curvature_ = 0;
  bool moving_ = false;
  double shoved_speed_ = 0;  // That of the origin, if a contact changed the motion.
  double distance_ = 0;

  double min_clearance_ = kInfinity;
  double closing_since_measure_ = 0;  // The most that any gap can have shrunk.
  double chassis_range_ = 0;          // How much more they may shrink before it needs placing.
};

}  // namespace fuseloop
