#include "sim/run/simulation.hpp"

#include <fmt/format.h>

#include "sim/config/input_error.hpp"
#include "sim/engine/script_player.hpp"
#include "sim/engine/setup.hpp"

namespace fuseloop {

Simulation::Simulation(const Scenario& scenario, std::uint64_t seed)
    : scenario_(scenario),
      briefing_(brief_agent(scenario, seed)),
      world_(build_world(scenario, seed, briefing_)),
      agent_(scenario.agent(briefing_)),
      publisher_(std::make_unique<Publisher>(*agent_)) {
  const auto on_collision = [this](SolidId solid, bool while_moving) {
    referee_->note_collision(now(), solid, while_moving);
  };
  robot_ = std::make_unique<Robot>(scenario.robot, scenario.start, scenario.physics_step, seed,
                                   Robot::Wiring{scheduler_, world_, *publisher_, on_collision});
  referee_ = std::make_unique<Referee>(scenario, briefing_.mission,
                                       Referee::Wiring{world_, *robot_, *agent_, *publisher_});
  schedule();
  declare_signals();
}

Simulation::~Simulation() = default;

void Simulation::schedule() {
  const auto step_physics = [this] {
    robot_->vehicle().advance(now());
    referee_->after_step(now());
  };
  scheduler_.add_periodic(Phase::physics, static_cast<double>(scenario_.physics_step.count()),
                          step_physics, 1);
  scheduler_.add_at_rate(Phase::control, scenario_.robot.control_rate, [this] { control(); });
  scheduler_.add_at_rate(Phase::publish, scenario_.robot.control_rate, [this] { publish(); });
  for (const ScriptEvent& event : scenario_.events) {
    const auto play = [this, &event] {
      ScriptPlayer{world_, *robot_, *referee_, *publisher_}.play(event);
    };
    scheduler_.schedule(scheduler_.add_source(Phase::script, play), event.at);
  }
}

void Simulation::declare_signals() {
  Signals signals;
  referee_->publish(signals);
  robot_->publish(signals);
  if (scenario_.robot.landmark_sensor) {
    constexpr std::string_view kDoc = "The motion since the last odometry, judged by the commands.";
    const auto prediction = [this] { return agent_->prediction_at(now()); };
    signals.add("prediction.x", "m", kDoc, [=] { return prediction().position.x; });
    signals.add("prediction.y", "m", kDoc, [=] { return prediction().position.y; });
    signals.add("prediction.heading", "rad", kDoc, [=] { return prediction().heading; });
  }
  referee_->publish_pursuit(signals);
  signals.add("command.desired_speed", "m/s", "What the agent's task, or its driver, asks for.",
              [this] { return agent_->desired().speed; });
  signals.add("command.desired_steering", "rad", "What the agent's task, or its driver, asks for.",
              [this] { return agent_->desired().steering; });
  signals.add("command.speed", "m/s", "What the agent chose.", [this] { return command_.speed; });
  signals.add("command.steering", "rad", "What the agent chose.",
              [this] { return command_.steering; });
  agent_->publish(signals);
  publisher_->declare(std::move(signals));
}

void Simulation::attach(Recorder& recorder) {
  publisher_->attach(recorder);
  if (scenario_.robot.landmark_sensor) {
    recorder.record_landmarks(world_.landmarks->points());
    agent_->attach(recorder);
  }
}

std::optional<Outcome> Simulation::run_until(Time time) {
  return run_through(time, Phase::publish);
}

std::optional<Outcome> Simulation::step() {
  const std::int64_t cycle = cycles_ + (awaits_command_ ? 1 : 0);
  const std::optional<Outcome> outcome =
      run_through(Scheduler::tick_at_rate(cycle, scenario_.robot.control_rate), Phase::deliver);
  awaits_command_ = true;
  return outcome;
}

// The last instant has its physics and a frame, but no readings: an hour at 7 Hz has 25,200.
std::optional<Outcome> Simulation::run_through(Time time, Phase phase) {
  if (referee_->outcome()) {
    return referee_->outcome();
  }
  const bool to_the_end = time >= scenario_.duration;
  const Time limit = std::min(time, scenario_.duration);
  while (!referee_->outcome() && scheduler_.run_next(limit, to_the_end ? Phase::physics : phase)) {
  }
  if (!referee_->outcome() && (to_the_end || phase == Phase::deliver)) {
    scheduler_.idle_until(limit);
  }
  if (!referee_->outcome() && to_the_end) {
    referee_->note_time_is_up(now());
  }
  if (referee_->outcome()) {
    publish();
  }
  return referee_->outcome();
}

void Simulation::control() {
  ++cycles_;
  awaits_command_ = false;
  referee_->before_cycle(now());
  if (referee_->outcome()) {
    return;
  }
  const auto require_numbers = [&](Command command, std::string_view giver) {
    if (std::isnan(command.speed) || std::isnan(command.steering)) {
      throw InputError(
          fmt::format("at {} s, {} gave the command ({}, {}), which is not two numbers",
                      to_seconds(now()), giver, command.speed, command.steering));
    }
    return command;
  };
  const std::optional<Command> desired = desired_ ? desired_ : scenario_.takeover.at(now());
  command_ =
      require_numbers(desired ? agent_->assist(now(), require_numbers(*desired, "the driver"))
                              : agent_->control(now()),
                      "the agent");
  robot_->send(command_);
  referee_->after_cycle(now());
}

void Simulation::publish() {
  referee_->before_frame(now());
  publisher_->publish_frame(now());
}

std::vector<Metric> Simulation::metrics() const {
  std::vector<Metric> metrics = referee_->scores().metrics();
  for (const auto& [metric, read] : published().metrics) {
    metrics.emplace_back(metric).value = if_finite(read());
  }
  return metrics;
}

const std::string& Simulation::reason() const { return referee_->reason(); }

const Signals& Simulation::published() const { return publisher_->signals(); }

}  // namespace fuseloop
