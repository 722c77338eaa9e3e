// The part of a run that exists only if the robot has a landmark sensor.
#pragma once

#include "sim/robot/vehicle.hpp"
#include "sim/scenario/scenario.hpp"
#include "sim/sensors/landmark_sensor.hpp"
#include "sim/sensors/sensor_link.hpp"

namespace fuseloop {

class LandmarkRig {
 public:
  /// What it is wired to. All must outlive it.
  struct Wiring {
    Scheduler& scheduler;
    const World& world;
    const Vehicle& vehicle;
    const LandmarkMap& map;
    Controller& controller;
  };

  LandmarkRig(const LandmarkSensorSpec& spec, std::vector<Decoy> decoys, std::uint64_t seed,
              const Wiring& wiring);

  LandmarkSensor& sensor() { return sensor_; }
  void attach(Recorder& recorder) const;
  void publish(Signals& signals) const;

 private:
  Wiring wiring_;
  LandmarkSensor sensor_;
  SensorLink<LandmarkScan> link_;
};

}  // namespace fuseloop
