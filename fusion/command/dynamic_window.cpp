#include "fusion/command/dynamic_window.hpp"

namespace fuseloop {

void DynamicWindow::Options::describe(Fields& fields, const RobotSpec& robot) {
  describe_margin(fields, margin, robot);
  fields.real("window", window, seconds(0.01, 10),
              "Commands that can be reached in this time count.");
  look_ahead = robot.car.length + turning_room(robot.car);
  fields.real("look_ahead", look_ahead, metres(0.01, 1000),
              "Heading and clearance are judged over this distance. The default is a length and a "
              "turning radius.");
  fields.real("heading_weight", heading_weight, unitless(0, 1000), "For facing as the wish would.");
  fields.real("clearance_weight", clearance_weight, unitless(0, 1000), "For a long free arc.");
  fields.real("speed_weight", speed_weight, unitless(0, 1000), "For keeping the desired speed.");
}

DynamicWindow::DynamicWindow(const Options& options, const Briefing& briefing)
    : options_(options),
      robot_(briefing.robot),
      grid_(briefing.robot.car),
      table_(
          shared_sector_table(robot_, options.margin, options.look_ahead / robot_.car.max_speed)) {}

Command DynamicWindow::choose(const Situation& situation, const Wish& wish) {
  const CarSpec& car = robot_.car;
  const Command wheels = situation.car.wheels;
  const Command desired = wish.command;
  if (desired.speed * wheels.speed < 0 || desired.speed == 0) {
    return {0, wheels.speed == 0 ? desired.steering : wheels.steering};
  }

  const double window = std::max(options_.window, robot_.control_period());
  const double slowest = std::abs(wheels.speed) - car.max_braking * robot_.control_period();
  const double fastest =
      std::min(std::abs(desired.speed), std::abs(wheels.speed) + car.max_acceleration * window);
  // At rest, the wheels have all the time that they need.
  const double steering_window =
      wheels.speed == 0 ? kInfinity
                        : std::max(car.max_steering_rate * window, car.max_steering / kStraight);

  Command best{0, wheels.steering};
  double best_score = -kInfinity;
  for (std::size_t i = 0; i < kSteeringCount; ++i) {
    const double steering = grid_.steerings[i];
    const double free =
        free_travel(situation.scan->scan, desired.speed > 0, i) - situation.driven_since_scan();
    const double admissible = fastest_admissible(free);
    if (std::abs(steering - wheels.steering) > steering_window || admissible < slowest) {
      continue;
    }
    // The score rises with speed, so the fastest admissible is the best on this arc.
    const double speed = std::min(fastest, admissible);
    const double heading_error =
        options_.look_ahead * std::abs(car.curvature(steering) - car.curvature(desired.steering));
    const double score = options_.heading_weight * (1 - heading_error / kPi) +
                         options_.clearance_weight * std::min(free / options_.look_ahead, 1.0) +
                         options_.speed_weight * speed / std::abs(desired.speed);
    if (score > best_score) {
      best_score = score;
      best = {std::copysign(speed, desired.speed), steering};
    }
  }
  return best;
}

double DynamicWindow::free_travel(const RangeScan& scan, bool forwards,
                                  std::size_t steering) const {
  float free = -kVeto;
  for (std::size_t sector = 0; sector < scan.ranges.size(); ++sector) {
    const FreeTravel& limit = table_->free_travel(sector, scan.ranges[sector]);
    free = std::min(free, (forwards ? limit.forward : limit.reverse)[steering]);
  }
  return static_cast<double>(free);
}

double DynamicWindow::fastest_admissible(double free) const {
  return robot_.car.speed_that_stops_in(free - options_.margin / 2, robot_.control_period());
}

}  // namespace fuseloop
