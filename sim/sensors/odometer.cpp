#include "sim/sensors/odometer.hpp"

namespace fuseloop {

Odometer::Odometer(const RobotSpec& robot, const Pose& start, const SensorWiring& wiring)
    : Sensor("odometry", robot.odometry, wiring),
      spec_(robot.odometry),
      car_(robot.car),
      noise_(wiring.seed, "odometry.noise"),
      last_truth_(start) {}

std::optional<OdometryReading> Odometer::sample() {
  const Pose truth = vehicle().rolled_pose_at(now());
  const Pose move = between(last_truth_, truth);
  last_truth_ = truth;

  const double scale = fault_.kind == Fault::Kind::biased ? 1 + fault_.bias : 1;
  const Pose& mount = spec_.robot_from_sensor;
  const Pose measured =
      mount == Pose{} ? with_errors(move, scale)
                      : mount * with_errors(between(mount, move * mount), scale) * inverse(mount);
  const Command wheels = vehicle().wheels();
  if (fault_.kind == Fault::Kind::stuck) {
    return OdometryReading{now(), {odom_from_robot_, {0, wheels.steering}}};
  }
  odom_from_robot_ = odom_from_robot_ * measured;
  if (fault_.kind == Fault::Kind::dead) {
    return std::nullopt;
  }
  return OdometryReading{now(), {odom_from_robot_, {scale * wheels.speed, wheels.steering}}};
}

Pose Odometer::with_errors(const Pose& move, double scale) {
  const double distance = norm(move.position);
  const double distance_error = std::sqrt(spec_.distance_variance(distance)) * noise_.normal();
  const double heading_error =
      std::sqrt(spec_.heading_variance(distance, move.heading)) * noise_.normal();
  if (distance == 0) {
    return move;
  }
  // The heading goes wrong evenly along the way, so half of its error bends the path.
  const Vec2 position = rotate(move.position, {1, heading_error / 2});
  return {(scale + distance_error / distance) * position, move.heading + heading_error};
}

void Odometer::publish(Signals& signals) const {
  const auto wheels = [this] {
    return latest() != nullptr ? latest()->state.wheels : Command{kUndefined, 0};
  };
  signals.add("odometry.speed", "m/s", "The last reading delivered.",
              [=] { return wheels().speed; });
  signals.add("odometry.yaw_rate", "rad/s", "The last reading delivered.",
              [=, this] { return wheels().speed * car_.curvature(wheels().steering); });
  publish_count(signals, "odometry");
}

}  // namespace fuseloop
