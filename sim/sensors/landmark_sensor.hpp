// The simulated landmark sensor. Landmarks and decoys are sighted alike, unless an obstacle hides
// them, and random clutter is added. A scan is in order of bearing, so it cannot tell them apart.
#pragma once

#include "sim/sensors/fault.hpp"
#include "sim/sensors/sensor.hpp"

namespace fuseloop {

/// In sightings, whether simulated or recorded.
inline constexpr std::size_t kLargestScan = 2000;

class LandmarkSensor final : public Sensor<LandmarkScan> {
 public:
  LandmarkSensor(const LandmarkSensorSpec& spec, const SensorWiring& wiring);

  /// A bias is added to the ranges.
  void set_fault(Fault fault) { fault_ = fault; }
  /// Replaces the mean number of random false sightings for a while.
  void burst(double clutter, Time until) { burst_ = {clutter, until}; }

  /// False sightings over all sightings so far; undefined before the first.
  double false_share() const;
  void publish(Signals& signals) const;

 private:
  struct Counts {
    std::size_t all = 0;
    std::size_t false_ones = 0;
  };
  struct Burst {
    double clutter = 0;
    Time until{};
  };

  /// Throws InputError if the scan is too large.
  std::optional<LandmarkScan> sample() override;
  void look(const Transform& world_from_sensor);
  void sight(Vec2 point, const Transform& world_from_sensor, RandomStream& noise);
  void report(double distance, double bearing, RandomStream& noise);

  LandmarkSensorSpec spec_;
  RandomStream landmark_noise_;
  RandomStream decoy_noise_;
  RandomStream clutter_;
  Fault fault_;
  Burst burst_;
  std::vector<Sighting> sightings_;
  Counts last_counts_;
  Counts total_counts_;
};

}  // namespace fuseloop
