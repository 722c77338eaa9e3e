// The controller in a loop of your own. Made-up readings stand in for the drivers of a robot that
// faces a wall, and it prints where the robot comes to rest.
#include <fmt/format.h>

#include "fusion/control/registry.hpp"
#include "fusion/core/defaults.hpp"

using namespace fuseloop;

int main() {
  Defaults defaults;
  RobotSpec robot;
  robot.car.describe(defaults);
  robot.rangers.describe(defaults, robot.car);

  const Registry registry = Registry::built_in();
  ControllerParts parts;
  parts.localizer = registry.localizers.choose(defaults, "odometry", robot);
  parts.task = registry.tasks.choose(defaults, "drive", robot);
  parts.avoidance = registry.avoidances.choose(defaults, "diagnosis", {robot, registry.experts});
  Controller controller(parts, {robot, Pose{}});

  constexpr double kWall = 8;
  constexpr Time kCycle = std::chrono::milliseconds(100);
  CarState car;
  for (Time now{}; now < std::chrono::seconds(20); now += kCycle) {
    const double range = kWall - (car.pose * robot.rangers.robot_from_sensor).position.x;
    controller.observe(OdometryReading{now, car});
    controller.observe(RangeScan{now, std::vector(robot.rangers.sectors, range)});
    car = advance(robot.car, car, controller.control(now), to_seconds(kCycle));
  }
  fmt::print("speed {:.2f} m/s, gap {:.2f} m\n", car.wheels.speed,
             kWall - car.pose.position.x - robot.car.footprint().high.x);
}
