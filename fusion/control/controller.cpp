#include "fusion/control/controller.hpp"

namespace fuseloop {

Controller::Controller(const ControllerParts& parts, const Briefing& briefing)
    : car_(briefing.robot.car),
      localizer_(parts.localizer(briefing)),
      task_(parts.task(briefing)),
      avoidance_(parts.avoidance(briefing)),
      history_(briefing.robot) {
  newest_scan_.scan.ranges.assign(briefing.robot.rangers.sectors, kUndefined);
}

void Controller::observe(const OdometryReading& reading) {
  history_.add(reading);
  localizer_->observe(reading);
}

void Controller::observe(RangeScan scan) { new_scans_.push_back({std::move(scan), {}}); }

Command Controller::control(Time now) {
  // Scans are placed as late as possible, when the most odometry is in.
  for (PlacedScan& placed : new_scans_) {
    placed.odom_from_robot = history_.at(placed.scan.taken).pose;
  }
  if (!new_scans_.empty()) {
    newest_scan_ = new_scans_.back();
  }
  const Situation situation{.now = now,
                            .car = history_.at(now + car_.command_latency),
                            .measured_speed = history_.newest().state.wheels.speed,
                            .world_from_odom = localizer_->estimate().world_from_odom,
                            .scan = &newest_scan_,
                            .new_scans = new_scans_};
  desired_ = car_.limited(task_->desire(situation));
  chosen_ = car_.limited(avoidance_->choose(situation, desired_));
  history_.add(now, chosen_);
  new_scans_.clear();
  return chosen_;
}

Pose Controller::estimate_at(Time time) const {
  return localizer_->estimate().world_from_odom * history_.at(time).pose;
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
  localizer_->publish(signals);
  task_->publish(signals);
  avoidance_->publish(signals);
}

}  // namespace fuseloop
