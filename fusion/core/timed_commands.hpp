#pragma once

#include "fusion/core/car.hpp"
#include "fusion/core/fields.hpp"

namespace fuseloop {

/// Commands that each hold from their time until the next.
struct TimedCommands {
  struct Entry {
    Time from{};
    Command command;
  };

  std::vector<Entry> entries;  ///< In order of time.

  /// Declares the key `commands`.
  void describe(Fields& fields, std::string_view doc, Presence presence);
  /// None before the first.
  std::optional<Command> at(Time time) const;
};

}  // namespace fuseloop
