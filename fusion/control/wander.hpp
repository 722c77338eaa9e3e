// Wishes to go straight on, and leaves the steering to the avoidance. When it is blocked, it backs
// away. If once is not enough and it has a memory, a navigator leads it out: blind shuffling would
// wear that memory away by drift, until no move was known to be safe.
#pragma once

#include "fusion/control/backing_off.hpp"
#include "fusion/control/task.hpp"
#include "fusion/planning/navigator.hpp"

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
      : speed_(options.speed),
        robot_(briefing.robot),
        backing_off_(briefing.robot, options.speed) {}

  Wish desire(const Situation& situation) override;
  void publish(Signals& signals) const override;

 private:
  struct Escape {
    Navigator navigator;
    Transform start;
  };

  bool is_over(const Escape& escape, const CarState& car) const;

  double speed_;
  RobotSpec robot_;
  BackingOff backing_off_;
  std::optional<Escape> escape_;
};

}  // namespace fuseloop
