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

void Controller::observe(RangeScan scan) { new_scans_.push_back({std::move(scan), {}}); }

void Controller::observe(const CameraFrame& frame) {
  if (tracker_) {
    tracker_->observe(frame, history_.at(frame.taken).pose);
  }
}

Command Controller::control(Time now) {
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
                            .world_from_odom = feed_.localizer().estimate().world_from_odom,
                            .scan = &newest_scan_,
                            .new_scans = new_scans_,
                            .memory = memory_.get(),
                            .target = tracker_ ? tracker_->target() : nullptr};
  if (memory_) {
    memory_->update(situation);
  }
  Wish wish = task_->desire(situation);
  wish.command = desired_ = car_.limited(wish.command);
  chosen_ = car_.limited(avoidance_->choose(situation, wish));
  history_.add(now, chosen_);
  new_scans_.clear();
  return chosen_;
}

// A sector that the diagnosis finds faulty counts as dead, from when its fault began.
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

Pose Controller::estimate_at(Time time) const {
  return feed_.localizer().estimate().world_from_odom * history_.at(time).pose;
}

void Controller::publish(Signals& signals) const {
  signals.add("command.desired_speed", "m/s", "What the task asks for.",
              [this] { return desired_.speed; });
  signals.add("command.desired_steering", "rad", "What the task asks for.",
              [this] { return desired_.steering; });
  signals.add("command.speed", "m/s", "What the avoidance chose.",
              [this] { return chosen_.speed; });
  signals.add("command.steering", "rad", "What the avoidance chose.",
              [this] { return chosen_.steering; });
  if (health_) {
    health_->publish(signals);
  }
  if (memory_) {
    signals.sketches.emplace_back([&memory = *memory_](Time) { return memory.sketch(); });
  }
  feed_.localizer().publish(signals);
  if (tracker_) {
    tracker_->publish(signals);
  }
  task_->publish(signals);
  avoidance_->publish(signals);
}

}  // namespace fuseloop
