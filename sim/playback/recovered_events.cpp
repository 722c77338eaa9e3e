#include "sim/playback/recovered_events.hpp"

#include <fmt/format.h>

#include "fusion/mapping/sensor_health.hpp"

namespace fuseloop {

void recover_agent_events(const Sample& next, History& history) {
  if (history.samples().empty()) {
    return;
  }
  const auto values_of = [&](std::string_view signal) {
    return std::pair(history.value(history.samples().back(), signal), history.value(next, signal));
  };
  if (const auto [before, now] = values_of("belief.give_ups"); now > before) {
    history.add(Mark{next.time, EventKind::give_up, "on what it took for the target"});
  }
  if (const auto [before, now] = values_of("task.cost_to_go");
      std::isnan(now) && !std::isnan(before)) {
    history.add(Mark{next.time, EventKind::no_way, "to the next waypoint"});
  }
  for (std::size_t sector = 0; sector < history.scene.robot.rangers.sectors; ++sector) {
    const auto [before, now] = values_of(fmt::format("diagnosis.sector_{}", sector + 1));
    if ((before >= 0.5) != (now >= 0.5)) {
      history.add(
          Mark{next.time, EventKind::sensor_health, SensorHealth::change_text(sector, now >= 0.5)});
    }
  }
}

}  // namespace fuseloop
