#pragma once

#include "fusion/core/sensors.hpp"
#include "sim/sensors/sector_kernel.hpp"
#include "sim/world/world.hpp"

namespace fuseloop {

/// The true distance to the nearest surface in each sector of a rangefinder.
class SectorFinder {
 public:
  explicit SectorFinder(const RangerSpec& spec);

  std::vector<double> measure(const World& world, const Transform& world_from_sensor,
                              Time time) const;

 private:
  Wedges wedges_;
  std::size_t wedges_per_sector_;
  double max_range_;
};

}  // namespace fuseloop
