// Visits waypoints in order, on the estimated pose. It follows each straight leg by pure pursuit.
// Where the robot has a memory and a leg is obstructed, the navigator finds a way to its end.
#pragma once

#include "fusion/control/backing_off.hpp"
#include "fusion/control/task.hpp"
#include "fusion/planning/navigator.hpp"

namespace fuseloop {

class Route : public Task {
 public:
  struct Options {
    std::vector<Vec2> waypoints;
    bool loop = false;
    double speed = 0;
    double tolerance = 0;
    double look_ahead = 0;
    bool keep_to_legs = true;

    void describe(Fields& fields, const RobotSpec& robot);
    void describe_driving(Fields& fields, const RobotSpec& robot);
  };

  Route(const Options& options, const Briefing& briefing);

  Wish desire(const Situation& situation) override;
  std::optional<Goal> goal() const override;
  Progress progress() const override;
  std::vector<Vec2> waypoints() const override { return options_.waypoints; }
  void publish(Signals& signals) const override;

 private:
  Vec2 target() const { return options_.waypoints[passed_ % options_.waypoints.size()]; }
  bool on_last_leg() const { return !options_.loop && passed_ + 1 == options_.waypoints.size(); }
  double passing_distance() const { return std::max(options_.look_ahead, options_.tolerance); }
  void pass_waypoints(Vec2 position);
  void next_leg();
  bool is_leg_obstructed(const Situation& situation) const;
  Vec2 aim_point(Vec2 position, double ahead) const;
  Command pursue(const Pose& pose) const;

  Options options_;
  CarSpec car_;
  BackingOff backing_off_;
  Navigator navigator_;
  Vec2 leg_start_;
  std::size_t passed_ = 0;
  bool navigating_ = false;
  bool stopping_ = false;
  bool stopped_ = false;
};

/// A route of one waypoint that has no leg to keep to.
class GoTo final : public Route {
 public:
  struct Options : Route::Options {
    void describe(Fields& fields, const RobotSpec& robot);
  };

  using Route::Route;
};

}  // namespace fuseloop
