// Many sensors stamp each sighting of a scan with its own time. A global fix needs several in one
// scan, so such rows are joined.
#pragma once

#include "sim/log/odometry_path.hpp"

namespace fuseloop {

/// Joins scans that lie within one period of the sensor. Each result has the time of its last part,
/// and the odometry carries the earlier sightings to there. If that would show things twice, the
/// sensor is faster than its `rate`, and a shorter period is taken. Where few would be joined,
/// none are.
std::vector<LandmarkScan> group_scans(std::span<const LandmarkScan> parts,
                                      const OdometryPath& odometry,
                                      const LandmarkSensorSpec& sensor);

}  // namespace fuseloop
