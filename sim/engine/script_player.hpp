#pragma once

#include "sim/engine/referee.hpp"

namespace fuseloop {

/// Carries out a scenario's [[events]].
struct ScriptPlayer {
  World& world;
  Robot& robot;
  Referee& referee;
  Publisher& publisher;

  /// At the event's time.
  void play(const ScriptEvent& event) const;

 private:
  void perform(const ScriptEvent::Snapshot& snapshot, Time now) const;
  void perform(const ScriptEvent::Teleport& teleport, Time now) const;
  void perform(const ScriptEvent::SetHidden& change, Time now) const;
  void perform(const ScriptEvent::Move& move, Time now) const;
  void perform(const ScriptEvent::SetFault& change, Time now) const;
  void perform(const ScriptEvent::ClutterBurst& burst, Time now) const;
};

}  // namespace fuseloop
