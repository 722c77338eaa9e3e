// One run: it wires the world, the sensors and the controller to the kernel. Only readings cross
// to the controller, and only commands come back.
#pragma once

#include "sim/engine/comparison.hpp"
#include "sim/run/landmark_rig.hpp"
#include "sim/sensors/odometer.hpp"
#include "sim/sensors/rangers.hpp"

namespace fuseloop {

class CameraRig;
class PursuitJudge;

class Simulation {
 public:
  /// The scenario must outlive this. Throws InputError if the robot cannot start.
  Simulation(const Scenario& scenario, std::uint64_t seed);
  Simulation(const Simulation&) = delete;
  Simulation& operator=(const Simulation&) = delete;
  ~Simulation();

  /// Attach recorders before the first step. They must outlive the last.
  void attach(Recorder& recorder);

  /// Runs all events up to and including `time`, or to the end. How a run is cut into such calls
  /// changes nothing. Returns the outcome once there is one.
  std::optional<Outcome> run_until(Time time);
  Outcome run() { return run_until(Time::max()).value_or(Outcome::completed); }

  Time now() const { return scheduler_.now(); }
  bool has_goal() const { return goal_ || controller_.task().stand_off(); }
  std::span<const Signal> signals() const { return signals_.scalars; }
  const World& world() const { return world_; }
  const Controller& controller() const { return controller_; }
  const Signals& published() const { return signals_; }

 private:
  void add_camera(const CameraSpec& spec, std::uint64_t seed);
  void step_physics();
  void reach_goal();
  void note_collision(SolidId solid, bool while_moving);
  void control();
  void publish();
  void take_snapshot();
  void mark(Mark::Kind kind, std::string detail);

  void perform(const ScriptEvent::Snapshot& snapshot);
  void perform(const ScriptEvent::Teleport& teleport);
  void perform(const ScriptEvent::SetHidden& change);
  void perform(const ScriptEvent::Move& move);
  void perform(const ScriptEvent::SetFault& change);
  void perform(const ScriptEvent::ClutterBurst& burst);

  void declare_truth_signals();
  void declare_sensor_signals();

  const Scenario& scenario_;
  Scheduler scheduler_;
  Briefing briefing_;
  Controller controller_;
  World world_;
  Vehicle vehicle_;
  Odometer odometer_;
  Rangers rangers_;
  SensorLink<OdometryReading> odometry_link_;
  SensorLink<RangeScan> ranger_link_;
  DelayLine<Command> command_link_;
  std::unique_ptr<LandmarkRig> landmarks_;       // Null without a landmark sensor.
  std::unique_ptr<CameraRig> camera_;            // Null without a camera.
  std::unique_ptr<PursuitJudge> pursuit_judge_;  // Null without a target.

  std::optional<Goal> goal_;
  Progress progress_ = Progress::under_way;
  std::optional<Outcome> outcome_;

  Signals signals_;
  Comparison comparison_;
  std::vector<double> frame_;
  bool snapshot_wanted_ = false;
  std::vector<Recorder*> recorders_;
};

}  // namespace fuseloop
