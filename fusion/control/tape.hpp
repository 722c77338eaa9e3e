#pragma once

#include "fusion/control/task.hpp"
#include "fusion/core/timed_commands.hpp"

namespace fuseloop {

/// Wishes for each command of a list from its time on, and for a standstill before the first.
class Tape final : public Task {
 public:
  struct Options {
    TimedCommands commands;

    void describe(Fields& fields, const RobotSpec& /*robot*/) {
      commands.describe(fields, "Each desired command, and the time from which it holds.",
                        Presence::required);
    }
  };

  Tape(const Options& options, const Briefing& /*briefing*/) : commands_(options.commands) {}

  Wish desire(const Situation& situation) override {
    return {commands_.at(situation.now).value_or(Command{})};
  }

 private:
  TimedCommands commands_;
};

}  // namespace fuseloop
