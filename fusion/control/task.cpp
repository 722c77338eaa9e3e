#include "fusion/control/task.hpp"

namespace fuseloop {

void describe_cruise_speed(Fields& fields, double& speed, const CarSpec& car) {
  speed = car.max_speed;
  fields.real("speed", speed, {0.01, 50, "m/s"},
              "The cruising speed, capped by the robot's `max_speed`, which is also the default.");
  speed = std::min(speed, car.max_speed);
}

void Drive::Options::describe(Fields& fields, const RobotSpec& robot) {
  command.speed = robot.car.max_speed;
  fields.real("speed", command.speed, {-50, 50, "m/s"},
              "The desired speed; negative in reverse. The default is the robot's `max_speed`.");
  fields.real("steering", command.steering, radians(-1.4, 1.4),
              "The desired steering angle; positive to the left.");
}

}  // namespace fuseloop
