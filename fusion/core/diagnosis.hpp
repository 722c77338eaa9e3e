#pragma once

#include "fusion/core/landmarks.hpp"

namespace fuseloop {

/// The paper's diagnosis: for each sighting of a scan, the probability that it is of no landmark.
struct Diagnosis {
  LandmarkScan scan;
  std::vector<double> outlier_probabilities;
};

/// Hears what a localiser makes of each scan.
class LocalizationListener {
 public:
  virtual ~LocalizationListener() = default;

  /// While the odometry is silent, the localiser is given the motion that was commanded.
  virtual void record_predicted_odometry(const OdometryReading& /*reading*/) {}
  virtual void record_diagnosis(const Diagnosis& /*diagnosis*/) {}
};

}  // namespace fuseloop
