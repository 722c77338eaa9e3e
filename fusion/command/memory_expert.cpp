#include "fusion/command/memory_expert.hpp"

namespace fuseloop {

void MemoryExpert::consider(const Situation& situation) {
  memory_ = situation.memory;
  car_ = situation.car;
  speed_limit_ = limit_among_movers(situation);
}

double MemoryExpert::limit_among_movers(const Situation& situation) const {
  if (memory_->movers().empty()) {
    return kInfinity;
  }
  const CarSpec& car = robot_.car;
  const double mover_speed = memory_->options().mover_speed;
  const Transform odom_from_robot(car_.pose);
  double gap = kInfinity;
  for (const SightMemory::Mover& mover : memory_->movers()) {
    const double age = to_seconds(situation.now + car.command_latency - mover.seen);
    for (std::size_t i = 0; i < PointBlock::kSize; ++i) {
      const Vec2 point = odom_from_robot.to_local(mover.arc.points.at(i));
      gap = std::min(gap, std::sqrt(car.footprint().squared_distance(point)) - mover_speed * age);
    }
  }
  // While the car stops from v, in T + v / b, the mover closes in by u T + v u / b.
  const double period = robot_.control_period();
  return car.speed_that_stops_in(gap - mover_speed * period,
                                 period + mover_speed / car.max_braking);
}

bool MemoryExpert::allows(Command command) const {
  if (std::abs(command.speed) > speed_limit_) {
    return false;
  }
  const CarSpec& car = robot_.car;
  const double period = robot_.control_period();
  const double top_speed = std::max(std::abs(car_.wheels.speed),
                                    std::abs(car.respond(car_.wheels, command, period).speed));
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
  const bool too_fast_for_movers = std::abs(grid.speeds[refused.speed]) > speed_limit_;
  for (std::size_t row = 0; row < kSpeedCount; ++row) {
    const double speed = reached(row);
    const bool alike = too_fast_for_movers ? std::abs(grid.speeds[row]) > speed_limit_
                                           : speed * refused_speed > 0 &&
                                                 std::abs(speed) >= std::abs(refused_speed);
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
