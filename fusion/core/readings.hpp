#pragma once

#include "fusion/core/camera.hpp"
#include "fusion/core/landmarks.hpp"

namespace fuseloop {

/// Gets each reading as it arrives, which is its sensor's latency after it was taken.
class ReadingListener {
 public:
  virtual ~ReadingListener() = default;

  virtual void observe(const OdometryReading& /*reading*/) {}
  virtual void observe(const RangeScan& /*scan*/) {}
  virtual void observe(const LandmarkScan& /*scan*/) {}
  virtual void observe(const CameraFrame& /*frame*/) {}
};

}  // namespace fuseloop
