#include "fusion/command/sector_experts.hpp"

#include <fmt/format.h>

#include "fusion/core/fields.hpp"

namespace fuseloop {

void SectorExperts::Options::describe(Fields& fields, const RobotSpec& robot) {
  const CarSpec& car = robot.car;
  describe_margin(fields, margin, robot);
  headway = turning_room(car) / car.max_speed;
  fields.real("headway", headway, seconds(0, 100),
              "The sector experts prefer this much driving time in hand. The default is the time "
              "to drive one turning radius.");
  softness = 0.5 * turning_room(car);
  fields.real("softness", softness, metres(0.001, 1000),
              "How much of that room they readily give up. The default is half a turning radius.");
}

SectorExperts::SectorExperts(const Options& options, const RobotSpec& robot)
    : options_(options),
      robot_(robot),
      grid_(robot.car),
      table_(shared_sector_table(robot, options.margin, options.headway)),
      limits_(robot.rangers.sectors) {
  room_.softness = static_cast<float>(options.softness);
  for (std::size_t row = 0; row < kSpeedCount; ++row) {
    room_.comfort[row] = static_cast<float>(options.headway * std::abs(grid_.speeds[row]));
  }
}

void SectorExperts::consider(const Situation& situation, const Wish& /*wish*/) {
  // The memory knows which parts of each arc are empty. Where there is one, its expert holds the
  // veto, and this one only ranks.
  room_.veto = situation.memory == nullptr;
  const PlacedScan& placed = *situation.scan;
  for (std::size_t sector = 0; sector < limits_.size(); ++sector) {
    limits_[sector] = table_->free_travel(sector, placed.scan.ranges[sector]);
  }
  measure_room(situation.car.wheels, situation.driven_since_scan());
}

void SectorExperts::measure_room(Command wheels, double travelled) {
  const CarSpec& car = robot_.car;
  room_.first_forward = wheels.speed < 0 ? kStandstill + 1 : kStandstill;
  for (std::size_t row = 0; row < kSpeedCount; ++row) {
    // The car is no slower for being told to slow down.
    const double present = row < room_.first_forward ? -wheels.speed : wheels.speed;
    const double speed = std::max(std::abs(grid_.speeds[row]), present);
    room_.speed[row] = static_cast<float>(speed);
    room_.braking[row] =
        static_cast<float>(speed > 0 ? car.braking_distance(speed) + travelled : 0);
  }
  const double period = robot_.control_period();
  const double seconds_per_radian = 1 / car.max_steering_rate;
  for (std::size_t i = 0; i < kSteeringCount; ++i) {
    const double steering_time =
        std::abs(grid_.steerings[i] - wheels.steering) * seconds_per_radian;
    room_.reaction_time[i] = static_cast<float>(period + steering_time);
  }
}

void SectorExperts::add_to(Opinion& sum) const { add_travel_limits(sum, room_, limits_); }

Opinion SectorExperts::opinion(std::size_t sector) const {
  Opinion alone{};
  add_travel_limits(alone, room_, std::span(limits_).subspan(sector, 1));
  return alone;
}

std::vector<Grid> SectorExperts::pictures(const CommandGrid& grid) const {
  std::vector<Grid> result;
  result.reserve(limits_.size());
  for (std::size_t sector = 0; sector < limits_.size(); ++sector) {
    result.push_back(grid.picture(fmt::format("opinion.sector_{}", sector + 1), opinion(sector)));
  }
  return result;
}

}  // namespace fuseloop
