// Wishes to go straight on, leaves the steering to the avoidance, and backs away when blocked.
#pragma once

#include "fusion/control/backing_off.hpp"
#include "fusion/control/task.hpp"

namespace fuseloop {

class Wander final : public Task {
 public:
  struct Options {
    double speed = 0;

    void describe(Fields& fields, const RobotSpec& robot) {
      describe_cruise_speed(fields, speed, robot.car);
    }
  };

  Wander(const Options& options, const Briefing& briefing)
      : speed_(options.speed), backing_off_(briefing.robot, options.speed) {}

  Wish desire(const Situation& situation) override {
    return {backing_off_.filter(situation, {speed_, 0})};
  }

 private:
  double speed_;
  BackingOff backing_off_;
};

}  // namespace fuseloop
