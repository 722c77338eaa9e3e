// The built-in agent. In each cycle it localises, asks its task for a wish, and makes that safe.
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

/// What an agent's options may depend on. One that has no use for the parts takes a RobotSpec.
struct RobotAndParts : RobotSpec {
  const ControllerParts& parts;  ///< As the scenario's other tables describe them.
};

class Controller final : public Agent {
 public:
  struct Options : ControllerParts {
    void describe(Fields& /*fields*/, const RobotAndParts& robot) { *this = {robot.parts}; }
  };

  Controller(const ControllerParts& parts, const Briefing& briefing);
  ~Controller() override;

  void observe(const OdometryReading& reading) override;
  void observe(const RangeScan& scan) override { new_scans_.push_back({scan, {}}); }
  void observe(const LandmarkScan& scan) override { feed_.observe(scan); }
  void observe(const CameraFrame& frame) override;

  Command control(Time now) override;
  Command assist(Time now, Command desired) override;
  Command desired() const override { return desired_; }

  Claim claim() const override;
  std::optional<TargetClaim> target_claim() const override;
  Pose estimate_at(Time time) const override { return world_from_odom() * history_.at(time).pose; }
  Pose prediction_at(Time time) const override {
    return between(feed_.last_odometry(), history_.at(time).pose);
  }
  PoseCovariance covariance() const override { return feed_.localizer().estimate().covariance; }

  void publish(Signals& signals) const override;
  Pose world_from_odom() const override { return feed_.localizer().estimate().world_from_odom; }
  void attach(LocalizationListener& listener) override { feed_.attach(listener); }

 private:
  Situation perceive(Time now);
  void screen(PlacedScan& placed);
  Command act(const Situation& situation, Wish wish);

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
  bool is_assisting_ = false;
};

}  // namespace fuseloop
