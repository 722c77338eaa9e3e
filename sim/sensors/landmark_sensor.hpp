// The simulated landmark sensor. Landmarks and decoys are sighted alike, unless an obstacle hides
// them, and random clutter is added. A scan is in order of bearing, so it cannot tell them apart.
#pragma once

#include "fusion/core/landmarks.hpp"
#include "fusion/core/random.hpp"
#include "sim/sensors/fault.hpp"
#include "sim/world/decoy.hpp"
#include "sim/world/world.hpp"

namespace fuseloop {

/// In sightings, whether simulated or recorded.
inline constexpr std::size_t kLargestScan = 2000;

class LandmarkSensor {
 public:
  struct Counts {
    std::size_t all = 0;
    std::size_t false_ones = 0;
  };

  /// The map must outlive this.
  LandmarkSensor(const LandmarkSensorSpec& spec, const LandmarkMap& map, std::vector<Decoy> decoys,
                 std::uint64_t seed);

  /// Nothing while it is dead. Throws InputError if the scan is too large.
  std::optional<LandmarkScan> sample(const World& world, const Pose& world_from_robot, Time now);
  /// A bias is added to the ranges.
  void set_fault(Fault fault) { fault_ = fault; }
  /// Replaces the mean number of random false sightings for a while.
  void burst(double clutter, Time until) { burst_ = {clutter, until}; }

  const Counts& last() const { return last_counts_; }
  const Counts& total() const { return total_counts_; }

 private:
  struct Burst {
    double clutter = 0;
    Time until{};
  };

  void look(const World& world, const Transform& world_from_sensor, Time now);
  void sight(Vec2 point, const World& world, const Transform& world_from_sensor, Time now,
             RandomStream& noise);
  void report(double distance, double bearing, RandomStream& noise);

  LandmarkSensorSpec spec_;
  const LandmarkMap& map_;
  std::vector<Decoy> decoys_;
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
