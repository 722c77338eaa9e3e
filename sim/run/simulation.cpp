#include "sim/run/simulation.hpp"

#include <set>

#include "sim/config/input_error.hpp"
#include "sim/engine/pursuit_judge.hpp"
#include "sim/engine/setup.hpp"

namespace fuseloop {
namespace {

/// Files, plots and expectations find a signal by its name.
void refuse_repeated_names(std::span<const Signal> signals) {
  std::set<std::string_view> names;
  for (const Signal& signal : signals) {
    if (!names.insert(signal.name).second) {
      throw InputError("two components publish a signal named " + signal.name);
    }
  }
}

}  // namespace

Simulation::Simulation(const Scenario& scenario, std::uint64_t seed)
    : scenario_(scenario),
      briefing_(scenario.briefing(scenario.layout.landmarks(seed), first_view_of(scenario, seed))),
      controller_(scenario.controller, briefing_),
      world_(build_world(scenario, seed, controller_.task().waypoints())),
      vehicle_(scenario.robot.car, scenario.start, world_, scenario.physics_step,
               [this](SolidId solid, bool while_moving) { note_collision(solid, while_moving); }),
      odometer_(scenario.robot.odometry, scenario.start, seed),
      rangers_(scenario.robot.rangers, scenario.robot.car, seed),
      odometry_link_(
          scheduler_, scenario.robot.odometry, seed, "odometry",
          [this] { return odometer_.sample(vehicle_, now()); },
          [this](const OdometryReading& reading) { controller_.observe(reading); }),
      ranger_link_(
          scheduler_, scenario.robot.rangers, seed, "rangers",
          [this] { return rangers_.sample(world_, vehicle_, now()); },
          [this](RangeScan scan) { controller_.observe(std::move(scan)); }),
      command_link_(scheduler_, Phase::actuate, scenario.robot.car.command_latency,
                    [this](Command command) { vehicle_.set_order(command, now()); }),
      goal_(controller_.task().goal()) {
  scheduler_.add_periodic(
      Phase::physics, static_cast<double>(scenario.physics_step.count()),
      [this] { step_physics(); }, 1);
  scheduler_.add_at_rate(Phase::control, scenario.robot.control_rate, [this] { control(); });
  scheduler_.add_at_rate(Phase::publish, scenario.robot.control_rate, [this] { publish(); });
  for (const ScriptEvent& event : scenario.events) {
    const auto source = scheduler_.add_source(Phase::script, [this, &event] {
      std::visit([&](const auto& action) { perform(action); }, event.action);
    });
    scheduler_.schedule(source, event.at);
  }

  declare_truth_signals();
  comparison_.declare_estimate(signals_);
  declare_sensor_signals();
  if (const auto& sensor = scenario.robot.landmark_sensor) {
    landmarks_ = std::make_unique<LandmarkRig>(
        *sensor, scenario.layout.decoys(seed), seed,
        LandmarkRig::Wiring{scheduler_, world_, vehicle_, *briefing_.landmarks, controller_});
    landmarks_->publish(signals_);
  }
  if (scenario.robot.camera) {
    add_camera(*scenario.robot.camera, seed);
  }
  controller_.publish(signals_);
  refuse_repeated_names(signals_.scalars);
  frame_.resize(signals_.scalars.size());
}

Simulation::~Simulation() = default;

void Simulation::add_camera(const CameraSpec& spec, std::uint64_t seed) {
  camera_ = std::make_unique<CameraRig>(
      spec, seed, CameraRig::Wiring{scheduler_, world_, vehicle_, controller_, recorders_});
  camera_->publish(signals_);
  if (scenario_.target) {
    pursuit_judge_ = std::make_unique<PursuitJudge>(scenario_.target->name, spec, world_, *camera_,
                                                    *controller_.tracker());
    pursuit_judge_->publish(signals_);
  }
}

void Simulation::attach(Recorder& recorder) {
  recorder.begin(signals_.scalars);
  if (landmarks_) {
    landmarks_->attach(recorder);
  }
  recorders_.push_back(&recorder);
}

// The last instant has its physics and a frame, but no readings: an hour at 7 Hz has 25,200.
std::optional<Outcome> Simulation::run_until(Time time) {
  if (outcome_) {
    return outcome_;
  }
  const bool to_the_end = time >= scenario_.duration;
  const Time limit = std::min(time, scenario_.duration);
  while (!outcome_ && scheduler_.run_next(limit, to_the_end ? Phase::physics : Phase::publish)) {
  }
  if (!outcome_ && to_the_end) {
    scheduler_.idle_until(limit);
    outcome_ = has_goal() ? Outcome::timeout : Outcome::completed;
  }
  if (outcome_) {
    publish();
  }
  return outcome_;
}

void Simulation::step_physics() {
  vehicle_.advance(now());
  if (goal_ && progress_ != Progress::under_way && !outcome_ &&
      norm(vehicle_.pose_at(now()).position - goal_->at) <= goal_->tolerance) {
    reach_goal();
  }
}

void Simulation::reach_goal() {
  mark(Mark::Kind::goal, "reached");
  outcome_ = Outcome::goal_reached;
}

void Simulation::note_collision(SolidId solid, bool while_moving) {
  mark(while_moving ? Mark::Kind::collision_moving : Mark::Kind::collision,
       "with " + world_.name_of(solid));
  if (scenario_.stop_on_collision) {
    outcome_ = Outcome::collision;
  }
}

void Simulation::control() {
  // The verdict comes a cycle after the claim, when the physics has had its say on the goal.
  if (progress_ == Progress::arrived || progress_ == Progress::stuck) {
    outcome_ = progress_ == Progress::arrived ? Outcome::goal_missed : Outcome::stuck;
    return;
  }
  command_link_.send(controller_.control(now()));
  progress_ = controller_.task().progress();
  if (pursuit_judge_ && pursuit_judge_->judge(now(), controller_.task())) {
    reach_goal();
  }
}

void Simulation::publish() {
  comparison_ = {vehicle_.pose_at(now()), controller_.estimate_at(now()), controller_.covariance()};
  std::ranges::transform(signals_.scalars, frame_.begin(),
                         [](const Signal& signal) { return signal.read(); });
  for (Recorder* recorder : recorders_) {
    recorder->record_frame({now(), frame_});
  }

  if (std::exchange(snapshot_wanted_, false)) {
    take_snapshot();
  }
}

void Simulation::take_snapshot() {
  for (Recorder* recorder : recorders_) {
    recorder->record_snapshot(now());
  }
  for (const GridSource& source : signals_.grids) {
    for (const Grid& grid : source.draw()) {
      for (Recorder* recorder : recorders_) {
        recorder->record_grid(now(), grid);
      }
    }
  }
}

void Simulation::mark(Mark::Kind kind, std::string detail) {
  const Mark record{now(), kind, std::move(detail)};
  for (Recorder* recorder : recorders_) {
    recorder->record_mark(record);
  }
}

}  // namespace fuseloop
