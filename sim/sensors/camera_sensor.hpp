#pragma once

#include "sim/camera/camera.hpp"
#include "sim/sensors/sensor.hpp"

namespace fuseloop {

/// A camera on the robot.
class CameraSensor final : public Sensor<CameraFrame> {
 public:
  CameraSensor(const CameraSpec& spec, const SensorWiring& wiring);

  void publish(Signals& signals) const;

 private:
  std::optional<CameraFrame> sample() override;
  double brightness() const;

  Transform robot_from_camera_;
  Camera camera_;
};

}  // namespace fuseloop
