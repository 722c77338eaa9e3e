#include "fusion/command/memory_expert.hpp"

namespace fuseloop {

void MemoryExpert::consider(const Situation& situation, const Wish& wish) {
  spare_room_ = wish.spare_room;
  memory_ = situation.memory;
  odom_from_car_ = Transform(situation.car.pose);
  wheels_ = situation.car.wheels;
}

bool MemoryExpert::allows(Command command) const {
  const CarSpec& car = robot_.car;
  const double period = robot_.control_period();
  const double top_speed =
      std::max(std::abs(wheels_.speed), std::abs(car.respond(wheels_, command, period).speed));
  if (car.braking_distance(top_speed) > robot_.rangers.max_range + car.length) {
    return false;  // It cannot have seen that far, and the path would take long to trace.
  }
  const double lock = std::max(std::abs(wheels_.steering), std::abs(command.steering));
  const double steps_per_metre = (1 + car.reach() * car.curvature(lock)) / memory_->body().step;
  const int steps = 1 + static_cast<int>(period * top_speed * steps_per_metre);

  // It is traced through time while the wheels turn or follow the command. The rest is one arc.
  path_.assign(1, odom_from_car_);
  Command wheels = wheels_;
  for (int step = 0; step < steps || (wheels.speed != 0 && wheels.steering != command.steering);
       ++step) {
    const Command order{step < steps ? command.speed : 0, command.steering};
    const Roll roll = car.roll(wheels, order, period / steps);
    path_.push_back(path_.back() * arc_transform(roll.length, roll.turn));
    wheels = roll.wheels;
  }
  if (const double rest = car.braking_distance(wheels.speed); rest > 0) {
    extend_by_arc(path_, std::copysign(rest, wheels.speed), car.curvature(wheels.steering),
                  1 + static_cast<int>(rest * steps_per_metre));
  }
  return memory_->holds(path_, spare_room_);
}

// Orders that the wheels cannot catch up with in time all take one way.
void MemoryExpert::veto_alike(const CommandGrid& grid, Cell refused, Opinion& product) const {
  const CarSpec& car = robot_.car;
  const double period = robot_.control_period();
  const Command order = grid.command(refused);
  const double speed = car.respond(wheels_, order, period).speed;
  const double turn = order.steering - wheels_.steering;
  const bool turns_throughout =
      std::abs(turn) >= car.max_steering_rate * (period + std::abs(speed) / car.max_braking);
  const std::size_t first = turns_throughout && turn < 0 ? 0 : refused.steering;
  const std::size_t last = turns_throughout && turn > 0 ? kSteeringCount - 1 : refused.steering;

  // No order gives less speed than a lower one, and so all beyond one that is alike are too.
  const auto is_alike = [&](double ordered) {
    const double reached = car.respond(wheels_, {ordered, 0}, period).speed;
    return reached * speed > 0 && std::abs(reached) >= std::abs(speed);
  };
  const auto edge = static_cast<std::size_t>(
      std::ranges::partition_point(
          grid.speeds, [&](double ordered) { return is_alike(ordered) == (speed < 0); }) -
      grid.speeds.begin());
  for (std::size_t row = 0; row < kSpeedCount; ++row) {
    if (row == refused.speed || (row < edge) == (speed < 0)) {
      std::ranges::fill(std::span(product[row]).subspan(first, last + 1 - first), kVeto);
    }
  }
}

Opinion MemoryExpert::opinion(const CommandGrid& grid) const {
  Opinion opinion{};
  for (std::size_t row = 0; row < kSpeedCount; ++row) {
    for (std::size_t column = 0; column < kSteeringCount; ++column) {
      opinion[row][column] = allows(grid.command({row, column})) ? 0 : kVeto;
    }
  }
  return opinion;
}

}  // namespace fuseloop
