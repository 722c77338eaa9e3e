#include "fusion/command/memory_expert.hpp"

namespace fuseloop {

void MemoryExpert::consider(const Situation& situation) {
  memory_ = situation.memory;
  car_ = situation.car;
}

bool MemoryExpert::allows(Command command) const {
  const CarSpec& car = robot_.car;
  const double period = robot_.control_period();
  const double top_speed = std::max(std::abs(car_.wheels.speed),
                                    std::abs(car.respond(car_.wheels, command, period).speed));
  if (car.braking_distance(top_speed) > robot_.rangers.max_range + car.length) {
    return false;  // It cannot have seen that far, and the path would take long to trace.
  }
  const double lock = std::max(std::abs(car_.wheels.steering), std::abs(command.steering));
  const double corner_speed = top_speed * (1 + car.reach() * car.curvature(lock));
  const int steps = 1 + static_cast<int>(period * corner_speed / memory_->body().step);

  CarState state = car_;
  path_.assign(1, state.pose);
  for (int step = 0; step < steps || state.wheels.speed != 0; ++step) {
    const Command order{step < steps ? command.speed : 0, command.steering};
    state = advance(car, state, order, period / steps);
    path_.push_back(state.pose);
  }
  return memory_->holds(path_);
}

void MemoryExpert::veto_alike(const CommandGrid& grid, Cell refused, Opinion& product) const {
  const auto reached = [&](std::size_t row) {
    return robot_.car.respond(car_.wheels, {grid.speeds[row], 0}, robot_.control_period()).speed;
  };
  const double refused_speed = reached(refused.speed);
  for (std::size_t row = 0; row < kSpeedCount; ++row) {
    const double speed = reached(row);
    const bool alike = speed * refused_speed > 0 && std::abs(speed) >= std::abs(refused_speed);
    if (alike || row == refused.speed) {
      product[row][refused.steering] = kVeto;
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
