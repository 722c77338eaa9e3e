// The true robot: its body, its drive and its sensors. Commands go in and readings come out. It
// knows nothing of who drives it, or of what that driver has been told.
#pragma once

#include "sim/sensors/camera_sensor.hpp"
#include "sim/sensors/landmark_sensor.hpp"
#include "sim/sensors/odometer.hpp"
#include "sim/sensors/rangers.hpp"

namespace fuseloop {

class Robot {
 public:
  /// The scheduler, the world and the listener must outlive the robot.
  struct Wiring {
    Scheduler& scheduler;
    const World& world;
    ReadingListener& listener;
    Vehicle::CollisionHandler on_collision;
  };

  Robot(const RobotSpec& spec, const Pose& start, Time physics_step, std::uint64_t seed,
        const Wiring& wiring);

  /// It takes effect after the latency, and within the car's limits.
  void send(Command command) { commands_.send(command); }

  Vehicle& vehicle() { return vehicle_; }
  const Vehicle& vehicle() const { return vehicle_; }
  Odometer& odometer() { return odometer_; }
  Rangers& rangers() { return rangers_; }
  /// Null if the robot has none.
  LandmarkSensor* landmark_sensor() const { return landmark_sensor_.get(); }

  /// What its sensors have delivered.
  void publish(Signals& signals) const;

 private:
  SensorWiring sensor_wiring(std::uint64_t seed, const Wiring& wiring) const {
    return {wiring.scheduler, wiring.world, vehicle_, wiring.listener, seed};
  }

  Vehicle vehicle_;
  DelayLine<Command> commands_;
  Odometer odometer_;
  Rangers rangers_;
  std::unique_ptr<LandmarkSensor> landmark_sensor_;
  std::unique_ptr<CameraSensor> camera_;
};

}  // namespace fuseloop
