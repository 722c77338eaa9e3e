#include "sim/sensors/camera_sensor.hpp"

#include <numeric>

namespace fuseloop {

CameraSensor::CameraSensor(const CameraSpec& spec, const SensorWiring& wiring)
    : Sensor("camera", spec, wiring),
      robot_from_camera_(spec.robot_from_sensor),
      camera_(spec, wiring.seed) {}

std::optional<CameraFrame> CameraSensor::sample() {
  const Transform world_from_camera = Transform(vehicle().pose_at(now())) * robot_from_camera_;
  return CameraFrame{now(), camera_.capture(world(), world_from_camera, now())};
}

double CameraSensor::brightness() const {
  if (latest() == nullptr) {
    return kUndefined;
  }
  const Image& image = *latest()->image;
  int sum = 0;
  for (const Plane& plane : image.channels) {
    const std::uint8_t* column = plane.column(image.width() / 2);
    sum = std::accumulate(column, column + image.height(), sum);
  }
  return sum / (3 * 255.0 * image.height());
}

void CameraSensor::publish(Signals& signals) const {
  signals.add("camera.brightness", "", "Of the middle column of the last frame, from 0 to 1.",
              [this] { return brightness(); });
  publish_count(signals, "camera");
}

}  // namespace fuseloop
