#include "sim/robot/robot.hpp"

namespace fuseloop {

Robot::Robot(const RobotSpec& spec, const Pose& start, Time physics_step, std::uint64_t seed,
             const Wiring& wiring)
    : vehicle_(spec.car, start, wiring.world, physics_step, wiring.on_collision),
      commands_(wiring.scheduler, Phase::actuate, spec.car.command_latency,
                [this, car = spec.car, &scheduler = wiring.scheduler](Command command) {
                  vehicle_.set_order(car.limited(command), scheduler.now());
                }),
      odometer_(spec, start, sensor_wiring(seed, wiring)),
      rangers_(spec.rangers, spec.car, sensor_wiring(seed, wiring)) {
  if (spec.landmark_sensor) {
    landmark_sensor_ =
        std::make_unique<LandmarkSensor>(*spec.landmark_sensor, sensor_wiring(seed, wiring));
  }
  if (spec.camera) {
    camera_ = std::make_unique<CameraSensor>(*spec.camera, sensor_wiring(seed, wiring));
  }
}

void Robot::publish(Signals& signals) const {
  odometer_.publish(signals);
  rangers_.publish(signals);
  if (landmark_sensor_) {
    landmark_sensor_->publish(signals);
  }
  if (camera_) {
    camera_->publish(signals);
  }
}

}  // namespace fuseloop
