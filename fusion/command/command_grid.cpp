#include "fusion/command/command_grid.hpp"

#include <algorithm>
#include <span>

namespace fuseloop {
namespace {

std::size_t tick_below(std::span<const double> ticks, double value) {
  const auto inner = ticks.subspan(1, ticks.size() - 2);
  return static_cast<std::size_t>(std::ranges::upper_bound(inner, value) - inner.begin());
}

}  // namespace

CommandGrid::CommandGrid(const CarSpec& car) {
  for (std::size_t i = 0; i < kSpeedCount; ++i) {
    const double share = (static_cast<double>(i) - kStandstill) / kStandstill;
    speeds[i] = car.max_speed * share * std::sqrt(std::abs(share));
  }
  for (std::size_t i = 0; i < kSteeringCount; ++i) {
    steerings[i] = car.max_steering * ((static_cast<double>(i) - kStraight) / kStraight);
  }
}

Cell CommandGrid::below(Command command) const {
  return {tick_below(speeds, command.speed), tick_below(steerings, command.steering)};
}

Grid CommandGrid::picture(std::string name, const Opinion& opinion) const {
  Grid grid{.name = std::move(name),
            .rows = {"speed", {speeds.begin(), speeds.end()}},
            .columns = {"steering", {steerings.begin(), steerings.end()}},
            .values = {}};
  for (const BySteering& row : opinion) {
    for (const float log_consistency : std::span(row).first(kSteeringCount)) {
      grid.values.push_back(portable::exp(static_cast<double>(log_consistency)));
    }
  }
  return grid;
}

}  // namespace fuseloop
