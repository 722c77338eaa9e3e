#include "sim/engine/referee.hpp"

#include <fmt/format.h>

namespace fuseloop {

Referee::Referee(const Scenario& scenario, const Mission& mission, const Wiring& wiring)
    : wiring_(wiring), mission_(mission), stops_on_collision_(scenario.stop_on_collision) {
  if (!mission.waypoints.empty()) {
    waypoint_judge_.emplace(mission, scenario.start.position,
                            std::bind_front(&Referee::note_miss, this));
  }
  if (scenario.target && scenario.robot.camera) {
    pursuit_judge_.emplace(wiring.world.scripted(scenario.target->name), *scenario.robot.camera);
  }
}

void Referee::note_collision(Time now, SolidId solid, bool while_moving) {
  ++collisions_;
  collisions_moving_ += while_moving ? 1 : 0;
  now_ = now;
  const std::string detail = "with " + wiring_.world.name_of(solid);
  wiring_.publisher.mark(
      {now, while_moving ? EventKind::collision_moving : EventKind::collision, detail});
  if (stops_on_collision_) {
    end(Outcome::collision, "it collided " + detail);
  }
}

void Referee::note_teleport(Time now, Vec2 to) {
  estimate_judge_.note_teleport(now);
  if (waypoint_judge_) {
    waypoint_judge_->jump_to(to);
  }
}

void Referee::note_miss(std::size_t index, double distance) {
  const Vec2 place = mission_.waypoints[index];
  wiring_.publisher.mark({now_, EventKind::waypoint_missed,
                          fmt::format("number {} at [{:g}, {:g}], by {:.2f} m", index + 1, place.x,
                                      place.y, distance)});
}

void Referee::after_step(Time now) {
  now_ = now;
  if (!waypoint_judge_ || outcome_) {
    return;
  }
  waypoint_judge_->watch(vehicle().pose_at(now).position, claim_.waypoints_passed);
  if (waypoint_judge_->is_at_goal() && (!mission_.stop || vehicle().is_at_rest())) {
    judge_goal();
  }
}

void Referee::judge_goal() {
  const std::size_t missed = waypoint_judge_ ? waypoint_judge_->missed() : 0;
  if (missed > 0) {
    end(Outcome::goal_missed,
        fmt::format("it came to the goal, but missed {} waypoint{} on the way", missed,
                    missed > 1 ? "s" : ""));
  } else {
    end(Outcome::goal_reached);
  }
}

// A claim is judged a cycle after it is made, when the physics has had its say on the goal.
void Referee::before_cycle(Time now) {
  now_ = now;
  if (claim_.progress == Progress::stuck) {
    if (waypoint_judge_) {
      waypoint_judge_->close(claim_.waypoints_passed);
    }
    end(Outcome::stuck, std::string(claim_.why_stuck.empty() ? "it gave up" : claim_.why_stuck));
  } else if (has_stopped_) {
    judge_arrival();
  }
}

void Referee::judge_arrival() {
  if (waypoint_judge_ && !mission_.loop) {
    waypoint_judge_->close(mission_.waypoints.size());
  }
  const std::optional<double> distance = goal_distance();
  if (mission_.stand_off) {
    end(Outcome::goal_missed, "it stopped, but not at the target");
  } else if (!distance) {
    end(Outcome::completed);
  } else if (*distance > mission_.tolerance) {
    end(Outcome::goal_missed,
        fmt::format("it stopped {:.2f} m from the goal, and the tolerance is {:g} m", *distance,
                    mission_.tolerance));
  } else if (waypoint_judge_ && !waypoint_judge_->is_at_goal()) {
    end(Outcome::goal_missed, "it stopped at the goal without having followed the line");
  } else {
    judge_goal();
  }
}

void Referee::after_cycle(Time now) {
  claim_ = wiring_.agent.claim();
  has_stopped_ = claim_.progress == Progress::arrived && vehicle().is_at_rest();
  if (pursuit_judge_) {
    pursuit_judge_->watch(now, vehicle().pose_at(now), wiring_.agent.target_claim());
    if (has_stopped_ && mission_.stand_off && pursuit_judge_->judge_arrival(*mission_.stand_off)) {
      end(Outcome::goal_reached);
    }
  }
}

void Referee::before_frame(Time now) {
  now_ = now;
  estimate_judge_.compare(now, vehicle().pose_at(now), wiring_.agent.estimate_at(now),
                          wiring_.agent.covariance());
}

void Referee::note_time_is_up(Time now) {
  now_ = now;
  if (const std::optional<double> distance = goal_distance()) {
    end(Outcome::timeout, fmt::format("the time was up {:.2f} m from the goal", *distance));
  } else if (mission_.stand_off) {
    end(Outcome::timeout, "the time was up before it had stopped at the target");
  } else {
    end(Outcome::completed);
  }
}

void Referee::end(Outcome outcome, std::string reason) {
  if (outcome_) {
    return;
  }
  outcome_ = outcome;
  reason_ = std::move(reason);
  if (outcome == Outcome::goal_reached) {
    wiring_.publisher.mark({now_, EventKind::goal, "reached"});
  } else if (outcome == Outcome::stuck) {
    wiring_.publisher.mark({now_, EventKind::stuck, "since " + reason_});
  }
}

std::optional<double> Referee::goal_distance() const {
  const std::optional<Goal> goal = mission_.goal();
  return goal ? std::optional(norm(vehicle().pose_at(now_).position - goal->at)) : std::nullopt;
}

Scores Referee::scores() const {
  Scores scores;
  scores.collisions = collisions_;
  scores.collisions_moving = collisions_moving_;
  scores.min_clearance = if_finite(vehicle().min_clearance());
  scores.distance = vehicle().distance();
  if (mission_.has_end()) {
    scores.goal_reached = outcome_ == Outcome::goal_reached ? 1 : 0;
  }
  if (outcome_ == Outcome::goal_reached) {
    scores.time_to_goal = to_seconds(now_);
  }
  scores.goal_distance = goal_distance();
  if (waypoint_judge_ && !mission_.stand_off) {
    scores.waypoints_missed = static_cast<double>(waypoint_judge_->missed());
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
