// Visits the mission's waypoints in order, on the estimated pose. It follows each straight leg by
// pure pursuit. Where the robot has a memory and a leg is obstructed, the navigator finds a way to
// its end. It aims well inside the tolerance, which leaves the rest for the error of its estimate.
#pragma once

#include "fusion/control/backing_off.hpp"
#include "fusion/control/standstill.hpp"
#include "fusion/control/task.hpp"
#include "fusion/planning/navigator.hpp"

namespace fuseloop {

class Route : public Task {
 public:
  struct Options {
    double speed = 0;
    double look_ahead = 0;
    Time patience = Navigator::kUsualPatience;
    bool keep_to_legs = true;

    void describe(Fields& fields, const RobotSpec& robot);
  };

  /// Throws std::invalid_argument if the briefing's mission has no waypoints.
  Route(const Options& options, const Briefing& briefing);

  Wish desire(const Situation& situation) override;
  Progress progress() const override;
  std::size_t waypoints_passed() const override { return passed_; }
  std::string_view why_stuck() const override { return why_stuck_; }
  void publish(Signals& signals) const override;

 private:
  Vec2 waypoint(std::size_t number) const {
    return mission_.waypoints[number % mission_.waypoints.size()];
  }
  Vec2 target() const { return waypoint(passed_); }
  bool on_last_leg() const { return !mission_.loop && passed_ + 1 == mission_.waypoints.size(); }
  bool should_stop(const Pose& pose, double speed) const;
  double passing_distance() const;
  bool has_passed(Vec2 position) const;
  void pass_waypoints(Vec2 position);
  void next_leg(bool is_left_out);
  std::string_view find_why_stuck(const Situation& situation);
  /// By more than `slack` tolerances. `place` is in the car's frame.
  bool is_inside_turning_circle(Vec2 place, double slack) const;
  bool needs_manoeuvre(const Pose& pose) const;
  bool is_leg_obstructed(const Situation& situation) const;
  Vec2 aim_point(Vec2 position, double ahead) const;
  Vec2 aim_past_target(Vec2 position) const;
  double way_to_goal(Vec2 position) const;
  Command pursue(const Pose& pose, bool can_plan) const;

  Options options_;
  Mission mission_;
  std::vector<double> ways_to_goal_;  // From each waypoint, along the legs.
  CarSpec car_;
  BackingOff backing_off_;
  Navigator navigator_;
  Standstill standstill_;
  Vec2 leg_start_;
  Vec2 last_position_;
  std::size_t passed_ = 0;
  std::size_t left_out_in_a_row_ = 0;
  std::string_view why_stuck_;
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
