#include "sim/engine/script_player.hpp"

#include <fmt/format.h>

namespace fuseloop {

void ScriptPlayer::play(const ScriptEvent& event) const {
  event.apply_to(world);
  std::visit([&](const auto& action) { perform(action, event.at); }, event.action);
}

void ScriptPlayer::perform(const ScriptEvent::Snapshot& /*snapshot*/, Time /*now*/) const {
  publisher.ask_for_snapshot();
}

void ScriptPlayer::perform(const ScriptEvent::Teleport& teleport, Time now) const {
  const auto& [position, heading] = teleport.to;
  publisher.mark(
      {now, EventKind::teleport, fmt::format("to [{}, {}, {}]", position.x, position.y, heading)});
  referee.note_teleport(now, position);
  robot.vehicle().teleport(teleport.to, now);
}

void ScriptPlayer::perform(const ScriptEvent::SetHidden& change, Time now) const {
  publisher.mark({now, EventKind::obstacle, (change.hidden ? "hide " : "show ") + change.obstacle});
  robot.vehicle().notice_change();
}

void ScriptPlayer::perform(const ScriptEvent::Move& move, Time now) const {
  publisher.mark({now, EventKind::obstacle, "move " + move.obstacle});
  robot.vehicle().notice_change();
}

void ScriptPlayer::perform(const ScriptEvent::SetFault& change, Time now) const {
  static constexpr std::array<std::string_view, 4> kStates{"dead", "stuck", "biased", "repaired"};
  std::string part = "odometry";
  if (change.sensor == ScriptEvent::SetFault::Sensor::odometry) {
    robot.odometer().set_fault(change.fault);
  } else if (change.sensor == ScriptEvent::SetFault::Sensor::landmarks) {
    robot.landmark_sensor()->set_fault(change.fault);
    part = "landmarks";
  } else {
    robot.rangers().set_fault(change.sector, change.fault);
    part = change.sector ? fmt::format("sector {}", *change.sector + 1) : "rangers";
  }
  const std::string_view state = kStates[static_cast<std::size_t>(change.fault.kind)];
  publisher.mark({now, EventKind::fault, fmt::format("{} {}", part, state)});
}

void ScriptPlayer::perform(const ScriptEvent::ClutterBurst& burst, Time now) const {
  publisher.mark({now, EventKind::clutter, fmt::format("{} a scan", burst.clutter)});
  robot.landmark_sensor()->burst(burst.clutter, now + burst.over);
}

}  // namespace fuseloop
