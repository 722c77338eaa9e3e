#include "sim/run/camera_rig.hpp"

#include <numeric>

namespace fuseloop {

CameraRig::CameraRig(const CameraSpec& spec, std::uint64_t seed, const Wiring& wiring)
    : wiring_(wiring),
      robot_from_camera_(spec.robot_from_sensor),
      camera_(spec, seed),
      link_(
          wiring.scheduler, spec, seed, "camera", [this] { return sample(); },
          [this](const CameraFrame& frame) { deliver(frame); }) {}

Transform CameraRig::world_from_camera() const {
  return Transform(wiring_.vehicle.pose_at(wiring_.scheduler.now())) * robot_from_camera_;
}

CameraFrame CameraRig::sample() {
  const Time now = wiring_.scheduler.now();
  return {now, camera_.capture(wiring_.world, world_from_camera(), now)};
}

void CameraRig::deliver(const CameraFrame& frame) const {
  wiring_.controller.observe(frame);
  for (Recorder* recorder : wiring_.recorders) {
    recorder->record_image(frame);
  }
}

double CameraRig::brightness() const {
  if (link_.latest() == nullptr) {
    return kUndefined;
  }
  const Image& image = *link_.latest()->image;
  int sum = 0;
  for (const Plane& plane : image.channels) {
    const std::uint8_t* column = plane.column(image.width() / 2);
    sum = std::accumulate(column, column + image.height(), sum);
  }
  return sum / (3 * 255.0 * image.height());
}

void CameraRig::publish(Signals& signals) const {
  signals.add("camera.brightness", "", "Of the middle column of the last frame, from 0 to 1.",
              [this] { return brightness(); });
  signals.add("camera.readings", "", "How many frames have been delivered.",
              [this] { return static_cast<double>(link_.delivered()); });
}

}  // namespace fuseloop
