// What each kind of scripted event does.
#include <fmt/format.h>

#include "sim/run/simulation.hpp"

namespace fuseloop {

void Simulation::perform(const ScriptEvent::Snapshot& /*snapshot*/) { snapshot_wanted_ = true; }

void Simulation::perform(const ScriptEvent::Teleport& teleport) {
  const auto& [position, heading] = teleport.to;
  mark(Mark::Kind::teleport, fmt::format("to [{}, {}, {}]", position.x, position.y, heading));
  vehicle_.teleport(teleport.to, now());
}

void Simulation::perform(const ScriptEvent::SetHidden& change) {
  mark(Mark::Kind::obstacle, (change.hidden ? "hide " : "show ") + change.obstacle);
  world_.set_hidden(change.obstacle, change.hidden);
  vehicle_.notice_change();
}

void Simulation::perform(const ScriptEvent::Move& move) {
  mark(Mark::Kind::obstacle, "move " + move.obstacle);
  world_.move(move.obstacle, move.to, now(), move.over);
  vehicle_.notice_change();
}

void Simulation::perform(const ScriptEvent::SetFault& change) {
  static constexpr std::array<std::string_view, 4> kStates{"dead", "stuck", "biased", "repaired"};
  std::string part = "odometry";
  if (change.sensor == ScriptEvent::SetFault::Sensor::odometry) {
    odometer_.set_fault(change.fault);
  } else if (change.sensor == ScriptEvent::SetFault::Sensor::landmarks) {
    landmarks_->sensor().set_fault(change.fault);
    part = "landmarks";
  } else {
    rangers_.set_fault(change.sector, change.fault);
    part = change.sector ? fmt::format("sector {}", *change.sector + 1) : "rangers";
  }
  mark(Mark::Kind::fault,
       fmt::format("{} {}", part, kStates[static_cast<std::size_t>(change.fault.kind)]));
}

void Simulation::perform(const ScriptEvent::ClutterBurst& burst) {
  mark(Mark::Kind::clutter, fmt::format("{} a scan", burst.clutter));
  landmarks_->sensor().burst(burst.clutter, now() + burst.over);
}

}  // namespace fuseloop
