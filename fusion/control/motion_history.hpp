// Where the car was, or will be, in the odom frame. It starts from the last odometry before the
// instant and plays the commands in force through the bicycle model. That places a late scan where
// it was taken, and tells the experts what the commands still in flight will have done.
#pragma once

#include <deque>

#include "fusion/core/briefing.hpp"

namespace fuseloop {

class MotionHistory {
 public:
  explicit MotionHistory(const RobotSpec& robot);

  void add(const OdometryReading& reading);
  void add(Time issued, Command command);

  /// Any instant from the oldest scan that can still arrive onwards.
  CarState at(Time time) const;
  const OdometryReading& newest() const { return readings_.back(); }

 private:
  struct Order {
    Time effective;
    Command command;
  };

  void forget_before(Time time);

  CarSpec car_;
  Time span_;
  std::deque<OdometryReading> readings_{{}};
  std::deque<Order> orders_{{Time{}, {}}};
};

}  // namespace fuseloop
