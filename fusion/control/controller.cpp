#include "fusion/control/controller.hpp"

#include "fusion/control/target_tracker.hpp"
#include "fusion/mapping/sensor_health.hpp"
#include "fusion/mapping/sight_memory.hpp"

namespace fuseloop {

Controller::Controller(const ControllerParts& parts, const Briefing& briefing)
    : car_(briefing.robot.car),
      feed_(parts.localizer(briefing), briefing.robot),
      task_(parts.task(briefing)),
      avoidance_(parts.avoidance(briefing)),
      history_(briefing.robot) {
  newest_scan_.scan.ranges.assign(briefing.robot.rangers.sectors, kUndefined);
  if (parts.memory && avoidance_->can_use_memory()) {
    memory_ = std::make_unique<SightMemory>(*parts.memory, briefing.robot);
    health_ = std::make_unique<SensorHealth>(briefing.robot, parts.memory->mover_speed);
  }
  if (parts.tracker && briefing.first_view) {
    tracker_ = parts.tracker(briefing);
  }
}

Controller::~Controller() = default;

void Controller::observe(const OdometryReading& reading) {
  history_.add(reading);
  feed_.observe(reading);
}

void Controller::observe(const CameraFrame& frame) {
  if (tracker_) {
    tracker_->observe(frame, history_.at(frame.taken).pose);
  }
}

Command Controller::control(Time now) {
  is_assisting_ = false;
  const Situation situation = perceive(now);
  return act(situation, task_->desire(situation));
}

Command Controller::assist(Time now, Command desired) {
  is_assisting_ = true;
  return act(perceive(now), {desired});
}

Situation Controller::perceive(Time now) {
  feed_.fill_silence(now, history_);
  // Scans are placed as late as possible, when the most odometry is in.
  for (PlacedScan& placed : new_scans_) {
    placed.odom_from_robot = history_.at(placed.scan.taken).pose;
    screen(placed);
  }
  if (!new_scans_.empty()) {
    newest_scan_ = new_scans_.back();
  }
  const Situation situation{.now = now,
                            .car = history_.at(now + car_.command_latency),
                            .measured_speed = history_.newest().state.wheels.speed,
                            .world_from_odom = world_from_odom(),
                            .scan = &newest_scan_,
                            .new_scans = new_scans_,
                            .memory = memory_.get(),
                            .target = tracker_ ? tracker_->target() : nullptr};
  if (memory_) {
    memory_->update(situation);
  }
  return situation;
}

Command Controller::act(const Situation& situation, Wish wish) {
  wish.command = desired_ = car_.limited(wish.command);
  const Command chosen = car_.limited(avoidance_->choose(situation, wish));
  history_.add(situation.now, chosen);
  new_scans_.clear();
  return chosen;
}

// A sector that is found faulty counts as dead, from when its fault began.
void Controller::screen(PlacedScan& placed) {
  if (!health_) {
    return;
  }
  health_->observe(placed);
  for (std::size_t sector = 0; sector < placed.scan.ranges.size(); ++sector) {
    if (health_->is_faulty(sector)) {
      placed.scan.ranges[sector] = kUndefined;
      memory_->distrust(sector, health_->suspect_since(sector));
    }
  }
}

Claim Controller::claim() const {
  if (is_assisting_) {
    return {};
  }
  return {task_->progress(), task_->waypoints_passed(), task_->why_stuck()};
}

std::optional<TargetClaim> Controller::target_claim() const {
  if (!tracker_) {
    return std::nullopt;
  }
  return TargetClaim{tracker_->target() != nullptr, tracker_->box(), tracker_->give_ups()};
}

void Controller::publish(Signals& signals) const {
  if (health_) {
    health_->publish(signals);
  }
  if (memory_) {
    signals.sketches.push_back({{Sketch::Kind::free_space, Sketch::Kind::movers},
                                [&memory = *memory_](Time) { return memory.sketch(); }});
  }
  feed_.localizer().publish(signals);
  if (tracker_) {
    tracker_->publish(signals);
  }
  task_->publish(signals);
  avoidance_->publish(signals);
}

}  // namespace fuseloop
