// Gives a run its outcome and its standard metrics, from the mission and the truth. Of the agent it
// hears only the claims and the estimate, and nothing here reaches the agent.
#pragma once

#include "sim/engine/publisher.hpp"
#include "sim/engine/pursuit_judge.hpp"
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

  void note_collision(Time now, SolidId solid, bool while_moving);
  void note_teleport(Time now) { estimate_judge_.note_teleport(now); }
  void after_step(Time now);
  void before_cycle();
  void after_cycle(Time now);
  void before_frame(Time now);
  void note_time_is_up();

  std::optional<Outcome> outcome() const { return outcome_; }
  /// Empty unless the outcome is one that was not meant.
  const std::string& reason() const { return reason_; }
  Scores scores() const;
  /// The truth, and the estimate with its error.
  void publish(Signals& signals) const;
  void publish_pursuit(Signals& signals) const;

 private:
  Vehicle& vehicle() const { return wiring_.robot.vehicle(); }
  void reach_goal(Time now);

  Wiring wiring_;
  const Mission& mission_;
  bool stops_on_collision_;
  EstimateJudge estimate_judge_;
  std::optional<PursuitJudge> pursuit_judge_;  // None without a target.

  Claim claim_;
  double collisions_ = 0;
  double collisions_moving_ = 0;
  std::optional<double> time_to_goal_;
  std::optional<Outcome> outcome_;
  std::string reason_;
};

}  // namespace fuseloop
