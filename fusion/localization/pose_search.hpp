// Finds the high peaks of the posterior without a grid. Two sightings that are as far apart as two
// landmarks fix a pose, and the landmarks around that pair then vote on it. A peak is found as long
// as any two of its sightings are true.
#pragma once

#include "fusion/localization/scan_raster.hpp"

namespace fuseloop {

class PoseSearch {
 public:
  /// The map must outlive this.
  PoseSearch(const LandmarkMap& map, double fov) : map_(map), raster_(fov) {}

  /// Distinct poses of the sensor, the best first, each wide enough to hold its peak. The work of
  /// one call is bounded: on a large map, the next call goes on where this one stopped.
  std::vector<PoseBelief> propose(const Evidence& evidence, std::size_t most_landmarks);

 private:
  const LandmarkMap& map_;
  ScanRaster raster_;
  std::size_t next_landmark_ = 0;
};

}  // namespace fuseloop
