#include "sim/trace/records.hpp"

#include <algorithm>
#include <array>

namespace fuseloop {
namespace {

constexpr std::array<std::string_view, 13> kMarkNames{
    "collision", "collision_moving", "goal",  "teleport", "fault",  "obstacle",
    "clutter",   "waypoint_missed",  "stuck", "give_up",  "no_way", "sensor_health",
    "note"};

}  // namespace

std::string_view name_of(Mark::Kind kind) { return kMarkNames[static_cast<std::size_t>(kind)]; }

std::string Mark::text() const { return std::string(name_of(kind)) + " " + detail; }

std::optional<Mark::Kind> mark_kind_named(std::string_view name) {
  const auto* const found = std::ranges::find(kMarkNames, name);
  if (found == kMarkNames.end()) {
    return std::nullopt;
  }
  return static_cast<Mark::Kind>(found - kMarkNames.begin());
}

std::optional<std::size_t> find_signal(std::span<const Signal> signals, std::string_view name) {
  const auto found = std::ranges::find(signals, name, &Signal::name);
  if (found == signals.end()) {
    return std::nullopt;
  }
  return static_cast<std::size_t>(found - signals.begin());
}

}  // namespace fuseloop
