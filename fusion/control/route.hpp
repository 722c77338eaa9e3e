// Follows straight legs from waypoint to waypoint by pure pursuit, on the estimated pose.
#pragma once

#include "fusion/control/backing_off.hpp"
#include "fusion/control/task.hpp"

namespace fuseloop {

class Route final : public Task {
 public:
  struct Options {
    std::vector<Vec2> waypoints;
    bool loop = false;
    double speed = 0;
    double tolerance = 0;
    double look_ahead = 0;

    void describe(Fields& fields, const RobotSpec& robot);
  };

  Route(const Options& options, const Briefing& briefing);

  Command desire(const Situation& situation) override;
  std::optional<Goal> goal() const override;
  Progress progress() const override;
  std::vector<Vec2> waypoints() const override { return options_.waypoints; }
  void publish(Signals& signals) const override;

 private:
  Vec2 target() const { return options_.waypoints[passed_ % options_.waypoints.size()]; }
  bool on_last_leg() const { return !options_.loop && passed_ + 1 == options_.waypoints.size(); }
  void pass_waypoints(Vec2 position);
  Vec2 aim_point(Vec2 position) const;
  Command pursue(const Pose& pose) const;

  Options options_;
  CarSpec car_;
  BackingOff backing_off_;
  Vec2 leg_start_;
  std::size_t passed_ = 0;
  bool stopping_ = false;
  bool stopped_ = false;
};

}  // namespace fuseloop
