// The robot's whole mind: readings in, commands out. Given the same briefing and the same calls,
// it gives the same commands.
#pragma once

#include <memory>

#include "fusion/command/avoidance.hpp"
#include "fusion/control/localizer_feed.hpp"
#include "fusion/control/task.hpp"
#include "fusion/mapping/memory_options.hpp"

namespace fuseloop {

class TargetTracker;
class SensorHealth;

struct ControllerParts {
  Factory<Localizer> localizer;
  Factory<Task> task;
  Factory<Avoidance> avoidance;
  std::optional<MemoryOptions> memory;
  Factory<TargetTracker> tracker;  ///< Empty without a target.
};

class Controller {
 public:
  Controller(const ControllerParts& parts, const Briefing& briefing);
  ~Controller();

  void observe(const OdometryReading& reading);
  void observe(RangeScan scan);
  void observe(const CameraFrame& frame);
  void observe(const LandmarkScan& scan) { feed_.observe(scan); }
  void attach(LocalizationListener& listener) { feed_.attach(listener); }

  /// One cycle: localise, ask the task for its wish, and make that safe.
  Command control(Time now);

  /// The estimated pose at the last cycle or any time since.
  Pose estimate_at(Time time) const;
  /// The part of that which the commands add to the last odometry.
  Pose prediction_at(Time time) const {
    return between(feed_.last_odometry(), history_.at(time).pose);
  }
  const PoseCovariance& covariance() const { return feed_.localizer().estimate().covariance; }
  const Pose& world_from_odom() const { return feed_.localizer().estimate().world_from_odom; }
  const Task& task() const { return *task_; }
  /// Null without a target.
  const TargetTracker* tracker() const { return tracker_.get(); }

  void publish(Signals& signals) const;

 private:
  void screen(PlacedScan& placed);

  CarSpec car_;
  LocalizerFeed feed_;
  std::unique_ptr<Task> task_;
  std::unique_ptr<Avoidance> avoidance_;
  MotionHistory history_;
  std::unique_ptr<SightMemory> memory_;
  std::unique_ptr<SensorHealth> health_;
  std::unique_ptr<TargetTracker> tracker_;
  PlacedScan newest_scan_;
  std::vector<PlacedScan> new_scans_;
  Command desired_;
  Command chosen_;
};

}  // namespace fuseloop
