// One run. It wires the world, the robot, the agent and the referee to the event queue. Only
// readings cross to the agent, and only commands come back.
#pragma once

#include "sim/kernel/scheduler.hpp"
#include "sim/scenario/scenario.hpp"

namespace fuseloop {

class Publisher;
class Referee;
class Robot;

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
  /// Runs on until the next control cycle is due. All of its readings have then been delivered.
  std::optional<Outcome> step();
  /// Takes over from the next cycle on, until it is given none. The agent only assists: the
  /// built-in one makes the command safe, unless its avoidance is "none".
  void drive(std::optional<Command> desired) { desired_ = desired; }

  Time now() const { return scheduler_.now(); }
  /// As things stand: the standard ones, then those that components have added.
  std::vector<Metric> metrics() const;
  /// Why the run ended as it did. Empty unless that was not as meant.
  const std::string& reason() const;
  std::span<const Signal> signals() const { return published().scalars; }
  const Signals& published() const;

  const World& world() const { return world_; }
  const Briefing& briefing() const { return briefing_; }
  const Agent& agent() const { return *agent_; }
  /// Throws std::bad_cast if the agent is another.
  const Controller& controller() const { return dynamic_cast<const Controller&>(*agent_); }

 private:
  void schedule();
  void declare_signals();
  std::optional<Outcome> run_through(Time time, Phase phase);
  void control();
  void publish();

  const Scenario& scenario_;
  Scheduler scheduler_;
  Briefing briefing_;
  World world_;
  std::unique_ptr<Agent> agent_;
  std::unique_ptr<Publisher> publisher_;
  std::unique_ptr<Robot> robot_;
  std::unique_ptr<Referee> referee_;

  std::optional<Command> desired_;
  Command command_;
  std::int64_t cycles_ = 0;
  bool awaits_command_ = false;  // step() has stopped just before a cycle.
};

}  // namespace fuseloop
