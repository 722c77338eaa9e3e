// The camera's part of a run: it takes the frames, and hands them to the controller and the
// recorders.
#pragma once

#include "fusion/control/controller.hpp"
#include "sim/camera/camera.hpp"
#include "sim/robot/vehicle.hpp"
#include "sim/sensors/sensor_link.hpp"
#include "sim/trace/records.hpp"

namespace fuseloop {

class CameraRig {
 public:
  /// All must outlive the rig.
  struct Wiring {
    Scheduler& scheduler;
    const World& world;
    const Vehicle& vehicle;
    Controller& controller;
    const std::vector<Recorder*>& recorders;
  };

  CameraRig(const CameraSpec& spec, std::uint64_t seed, const Wiring& wiring);

  Transform world_from_camera() const;
  void publish(Signals& signals) const;

 private:
  CameraFrame sample();
  void deliver(const CameraFrame& frame) const;
  double brightness() const;

  Wiring wiring_;
  Transform robot_from_camera_;
  Camera camera_;
  SensorLink<CameraFrame> link_;
};

}  // namespace fuseloop
