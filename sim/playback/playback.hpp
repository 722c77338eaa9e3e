// Shows any moment of a scenario's run. A simulation cannot go back, but it repeats itself exactly.
// So one cursor runs ahead and fills the history, another follows the moment that is shown, and a
// few more wait along the way, so that a seek has only a short stretch to simulate.
#pragma once

#include "sim/scenario/scenario.hpp"
#include "sim/trace/run_source.hpp"

namespace fuseloop {

class ReplayCursor;

class Playback final : public RunSource {
 public:
  /// Throws InputError if the scenario cannot start.
  explicit Playback(Scenario scenario, TimedCommands drive = {});
  Playback(const Playback&) = delete;
  Playback& operator=(const Playback&) = delete;
  ~Playback() override;

  const History& history() const override { return history_; }
  bool reach(Time time, Deadline deadline) override;
  const Moment& moment(Grids grids) override;
  bool complete(Deadline deadline) override { return lead_to(scenario_.duration, deadline); }
  bool prepare(Deadline deadline) override;

  /// Takes over from the agent, at the first instant that has not been simulated.
  void drive(Command desired);
  const TimedCommands& driven() const { return drive_; }
  /// That instant. It is a whole millisecond, which a file holds exactly.
  Time next_free_instant() const;
  /// Completes the history.
  const RunResult& finish();

 private:
  Time horizon() const;
  bool lead_to(Time time, Deadline deadline);
  void choose_cursor(Time time);

  Scenario scenario_;
  TimedCommands drive_;
  History history_;
  std::unique_ptr<ReplayCursor> lead_;
  Time lead_cost_{};
  std::unique_ptr<ReplayCursor> shown_;
  std::vector<std::unique_ptr<ReplayCursor>> waiting_;  // Evenly spread; null once used.
  std::optional<Moment> moment_;
  Grids moment_grids_{};
};

}  // namespace fuseloop
