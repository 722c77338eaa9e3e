#pragma once

#include "fusion/control/agent.hpp"
#include "fusion/core/situation.hpp"

namespace fuseloop {

/// The source of the controller's desired command.
class Task {
 public:
  virtual ~Task() = default;

  virtual Wish desire(const Situation& situation) = 0;

  // These make up the controller's Claim.
  virtual Progress progress() const { return Progress::under_way; }
  virtual std::size_t waypoints_passed() const {
    return progress() == Progress::under_way ? 0 : waypoints().size();
  }
  virtual std::string_view why_stuck() const { return ""; }

  // The built-in tasks find their mission in the briefing. A task with keys of its own states one
  // with these. The scenario asks once, before the run, and keeps the answers.
  /// Where it ends, if it does.
  virtual std::optional<Goal> goal() const { return std::nullopt; }
  /// How far from the target it ends, if it pursues one.
  virtual std::optional<double> stand_off() const { return std::nullopt; }
  /// The line that it means to follow.
  virtual std::vector<Vec2> waypoints() const { return {}; }

  virtual void publish(Signals& /*signals*/) const {}
};

/// Declares the `speed` key of a task that cruises.
void describe_cruise_speed(Fields& fields, double& speed, const CarSpec& car);

class Hold final : public Task {
 public:
  using Options = NoOptions;

  Hold(const Options& /*options*/, const Briefing& /*briefing*/) {}

  Wish desire(const Situation& /*situation*/) override { return {}; }
};

class Drive final : public Task {
 public:
  struct Options {
    Command command;

    void describe(Fields& fields, const RobotSpec& robot);
  };

  Drive(const Options& options, const Briefing& /*briefing*/) : command_(options.command) {}

  Wish desire(const Situation& /*situation*/) override { return {command_}; }

 private:
  Command command_;
};

}  // namespace fuseloop
