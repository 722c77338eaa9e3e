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
    double speed = 0;
    double look_ahead = 0;
    bool keep_to_legs = true;

    void describe(Fields& fields, const RobotSpec& robot);
  };

  /// Throws std::invalid_argument if the briefing's mission has no waypoints.
  Route(const Options& options, const Briefing& briefing);

  Wish desire(const Situation& situation) override;
  Progress progress() const override;
  std::size_t waypoints_passed() const override { return passed_; }
  void publish(Signals& signals) const override;

 private:
  Vec2 target() const { return mission_.waypoints[passed_ % mission_.waypoints.size()]; }
  bool on_last_leg() const { return !mission_.loop && passed_ + 1 == mission_.waypoints.size(); }
  double passing_distance() const { return std::max(options_.look_ahead, mission_.tolerance); }
  void pass_waypoints(Vec2 position);
  void next_leg();
  bool is_leg_obstructed(const Situation& situation) const;
  Vec2 aim_point(Vec2 position, double ahead) const;
  Command pursue(const Pose& pose) const;

  Options options_;
  Mission mission_;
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
