#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "fusion/core/kinds.hpp"
#include "fusion/core/signals.hpp"
#include "fusion/core/situation.hpp"

namespace fuseloop {

enum class Progress : std::uint8_t {
  under_way,
  last_leg,  ///< Being at the goal now counts as reaching it.
  arrived,   ///< By its own estimate, and it has stopped.
  stuck,     ///< It has given up.
};

/// The source of the desired command.
class Task {
 public:
  virtual ~Task() = default;

  virtual Wish desire(const Situation& situation) = 0;

  /// Where the task ends, if it does.
  virtual std::optional<Goal> goal() const { return std::nullopt; }
  /// How far from the target it ends, if it pursues one.
  virtual std::optional<double> stand_off() const { return std::nullopt; }
  virtual Progress progress() const { return Progress::under_way; }
  /// The places that it means to visit.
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
