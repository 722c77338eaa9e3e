#pragma once

#include "fusion/control/task.hpp"

namespace fuseloop {

/// Wishes for each command of a list from its time on, and for a standstill before the first.
class Tape final : public Task {
 public:
  struct Entry {
    Time from{};
    Command command;
  };
  using Entries = std::vector<Entry>;

  struct Options {
    /// In order of time. Whoever shares it may add entries for times that are yet to come.
    std::shared_ptr<const Entries> entries;

    void describe(Fields& fields, const RobotSpec& robot);
  };

  Tape(const Options& options, const Briefing& /*briefing*/) : entries_(options.entries) {}

  Wish desire(const Situation& situation) override;

 private:
  std::shared_ptr<const Entries> entries_;
};

}  // namespace fuseloop
