#include "sim/engine/referee.hpp"

namespace fuseloop {

Referee::Referee(const Scenario& scenario, const Mission& mission, const Wiring& wiring)
    : wiring_(wiring), mission_(mission), stops_on_collision_(scenario.stop_on_collision) {
  if (scenario.target && scenario.robot.camera) {
    pursuit_judge_.emplace(wiring.world.scripted(scenario.target->name), *scenario.robot.camera);
  }
}

void Referee::note_collision(Time now, SolidId solid, bool while_moving) {
  ++collisions_;
  collisions_moving_ += while_moving ? 1 : 0;
  wiring_.publisher.mark({now, while_moving ? EventKind::collision_moving : EventKind::collision,
                          "with " + wiring_.world.name_of(solid)});
  if (stops_on_collision_) {
    outcome_ = Outcome::collision;
  }
}

void Referee::after_step(Time now) {
  const std::optional<Goal> goal = mission_.goal();
  if (goal && claim_.progress != Progress::under_way && !outcome_ &&
      norm(vehicle().pose_at(now).position - goal->at) <= goal->tolerance) {
    reach_goal(now);
  }
}

// The verdict comes a cycle after the claim, when the physics has had its say on the goal.
void Referee::before_cycle() {
  if (claim_.progress == Progress::arrived || claim_.progress == Progress::stuck) {
    outcome_ = claim_.progress == Progress::arrived ? Outcome::goal_missed : Outcome::stuck;
  }
}

void Referee::after_cycle(Time now) {
  claim_ = wiring_.agent.claim();
  if (pursuit_judge_) {
    pursuit_judge_->watch(now, vehicle().pose_at(now), wiring_.agent.target_claim());
    if (claim_.progress == Progress::arrived &&
        pursuit_judge_->judge_arrival(mission_.stand_off.value_or(0))) {
      reach_goal(now);
    }
  }
}

void Referee::before_frame(Time now) {
  estimate_judge_.compare(now, vehicle().pose_at(now), wiring_.agent.estimate_at(now),
                          wiring_.agent.covariance());
}

void Referee::note_time_is_up() {
  outcome_ = mission_.has_end() ? Outcome::timeout : Outcome::completed;
}

void Referee::reach_goal(Time now) {
  wiring_.publisher.mark({now, EventKind::goal, "reached"});
  time_to_goal_ = to_seconds(now);
  outcome_ = Outcome::goal_reached;
}

Scores Referee::scores() const {
  Scores scores;
  scores.collisions = collisions_;
  scores.collisions_moving = collisions_moving_;
  scores.min_clearance = if_finite(vehicle().min_clearance());
  scores.distance = vehicle().distance();
  if (mission_.has_end()) {
    scores.goal_reached = time_to_goal_ ? 1 : 0;
    scores.time_to_goal = time_to_goal_;
  }
  scores.estimate = estimate_judge_.scores();
  if (const LandmarkSensor* sensor = wiring_.robot.landmark_sensor()) {
    scores.false_sighting_share = if_finite(sensor->false_share());
  }
  if (pursuit_judge_) {
    scores.pursuit = pursuit_judge_->scores();
  }
  return scores;
}

void Referee::publish(Signals& signals) const {
  estimate_judge_.publish_truth(signals);
  signals.add("truth.speed", "m/s", "Negative in reverse.",
              [this] { return vehicle().wheels().speed; });
  signals.add("truth.steering", "rad", "Positive to the left.",
              [this] { return vehicle().wheels().steering; });
  signals.add("truth.distance", "m", "The length driven so far.",
              [this] { return vehicle().distance(); });
  signals.add("truth.clearance", "m", "The gap around the body.",
              [this] { return if_finite(vehicle().clearance()).value_or(kUndefined); });
  signals.add("truth.min_clearance", "m", "The smallest gap so far, over every physics step.",
              [this] { return if_finite(vehicle().min_clearance()).value_or(kUndefined); });
  estimate_judge_.publish_estimate(signals);
}

void Referee::publish_pursuit(Signals& signals) const {
  if (pursuit_judge_) {
    pursuit_judge_->publish(signals);
  }
}

}  // namespace fuseloop
