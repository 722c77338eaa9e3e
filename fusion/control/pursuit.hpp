// The paper's move-to-goal behaviour. It heads for what the tracker believes to be the target, seen
// or not, and stops when that looms. While there is no such thing it searches: along a patrol, or
// by turning in a circle.
#pragma once

#include "fusion/control/route.hpp"

namespace fuseloop {

class Pursuit final : public Task {
 public:
  struct Options {
    Route::Options patrol;

    void describe(Fields& fields, const RobotSpec& robot);
  };

  Pursuit(const Options& options, const Briefing& briefing);

  Wish desire(const Situation& situation) override;
  Progress progress() const override { return arrived_ ? Progress::arrived : Progress::under_way; }
  void publish(Signals& signals) const override;

 private:
  Wish search(const Situation& situation);
  Wish approach(const Situation& situation, const TargetEstimate& target);
  void choose_way(const Situation& situation, const TargetEstimate& target);

  Options options_;
  double stand_off_;
  CarSpec car_;
  Vec2 camera_mount_;
  std::optional<Route> patrol_;
  BackingOff backing_off_;
  Navigator navigator_;
  double side_ = 1;  // Where it last had the target: 1 on the left, -1 on the right.
  bool navigating_ = false;
  bool arrived_ = false;
};

}  // namespace fuseloop
