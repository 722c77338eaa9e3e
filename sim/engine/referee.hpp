// Gives a run its outcome and its standard metrics, from the mission and the truth. Of the agent it
// hears only the claims and the estimate, and nothing here reaches the agent.
#pragma once

#include "sim/engine/publisher.hpp"
#include "sim/engine/pursuit_judge.hpp"
#include "sim/engine/waypoint_judge.hpp"
#include "sim/metrics/estimate_judge.hpp"
#include "sim/robot/robot.hpp"
#include "sim/scenario/scenario.hpp"

namespace fuseloop {

class Referee {
 public:
  /// All must outlive the referee.
  struct Wiring {
    const World& world;
    Robot& robot;
    const Agent& agent;
    const Publisher& publisher;
  };

  Referee(const Scenario& scenario, const Mission& mission, const Wiring& wiring);
  Referee(const Referee&) = delete;
  Referee& operator=(const Referee&) = delete;

  void note_collision(Time now, SolidId solid, bool while_moving);
  void note_teleport(Time now, Vec2 to);
  void after_step(Time now);
  void before_cycle(Time now);
  void after_cycle(Time now);
  void before_frame(Time now);
  void note_time_is_up(Time now);

  std::optional<Outcome> outcome() const { return outcome_; }
  /// Empty unless the outcome is one that was not meant.
  const std::string& reason() const { return reason_; }
  Scores scores() const;
  /// The truth, and the estimate with its error.
  void publish(Signals& signals) const;
  void publish_pursuit(Signals& signals) const;

 private:
  Vehicle& vehicle() const { return wiring_.robot.vehicle(); }
  void note_miss(std::size_t index, double distance);
  void judge_goal();
  void judge_arrival();
  std::optional<double> goal_distance() const;
  void end(Outcome outcome, std::string reason = {});

  Wiring wiring_;
  const Mission& mission_;
  bool stops_on_collision_;
  EstimateJudge estimate_judge_;
  std::optional<WaypointJudge> waypoint_judge_;  // None without waypoints.
  std::optional<PursuitJudge> pursuit_judge_;    // None without a target.

  Time now_{};
  Claim claim_;
  bool has_stopped_ = false;  // The agent has said that it is there, and the robot is at rest.
  double collisions_ = 0;
  double collisions_moving_ = 0;
  std::optional<Outcome> outcome_;
  std::string reason_;
};

}  // namespace fuseloop
