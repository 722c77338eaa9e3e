#include "sim/trace/records.hpp"

#include <algorithm>
#include <array>

namespace fuseloop {

std::string_view name_of(Mark::Kind kind) {
  static constexpr std::array<std::string_view, 7> kNames{
      "collision", "collision_moving", "goal", "teleport", "fault", "obstacle", "clutter"};
  return kNames[static_cast<std::size_t>(kind)];
}

std::optional<std::size_t> find_signal(std::span<const Signal> signals, std::string_view name) {
  const auto found = std::ranges::find(signals, name, &Signal::name);
  if (found == signals.end()) {
    return std::nullopt;
  }
  return static_cast<std::size_t>(found - signals.begin());
}

}  // namespace fuseloop
