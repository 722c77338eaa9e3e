#pragma once

#include "fusion/core/landmarks.hpp"

namespace fuseloop {

/// The paper's diagnosis: for each sighting of a scan, the probability that it is of no landmark.
struct Diagnosis {
  LandmarkScan scan;
  std::vector<double> outlier_probabilities;
};

/// Hears what a localiser is given, and what it makes of each scan.
class LocalizationListener {
 public:
  virtual ~LocalizationListener() = default;

  virtual void record_odometry(const OdometryReading& /*reading*/) {}
  virtual void record_scan(const LandmarkScan& /*scan*/) {}
  virtual void record_diagnosis(const Diagnosis& /*diagnosis*/) {}
};

}  // namespace fuseloop
