// A scan as a picture in the sensor's frame. Each cell holds the logarithm of the weight that a
// pose earns for having a landmark there: high at a sighting, negative elsewhere in the view, and 0
// outside it. Scoring a pose then takes one look-up for each landmark.
#pragma once

#include "fusion/localization/sighting_model.hpp"

namespace fuseloop {

class ScanRaster {
 public:
  explicit ScanRaster(double fov);

  void draw(const Evidence& evidence);

  /// Takes points of the sensor's frame to cells. It scales as well as turns.
  Transform raster_from(const Transform& sensor_from_frame) const {
    return {Vec2{kHalf, kHalf} + cells_per_metre_ * sensor_from_frame.origin,
            cells_per_metre_ * sensor_from_frame.axis};
  }
  /// The border is out of view, and stands for all that lies beyond it.
  float at(Vec2 cell) const {
    const int column = std::min(std::max(static_cast<int>(cell.x), 0), kSide - 1);
    const int row = std::min(std::max(static_cast<int>(cell.y), 0), kSide - 1);
    return scores_[index_of(column, row)];
  }

 private:
  static constexpr int kSide = 192;
  static constexpr double kHalf = kSide / 2.0;
  static constexpr double kViewRadius = kHalf - 2;

  static std::size_t index_of(int column, int row) {
    return static_cast<std::size_t>(row) * kSide + static_cast<std::size_t>(column);
  }
  static Vec2 from_centre(int column, int row) { return {column + 0.5 - kHalf, row + 0.5 - kHalf}; }
  void draw(const Blob& blob, double miss);

  std::vector<float> view_;  // 1 in view, else 0.
  std::vector<float> scores_;
  double cells_per_metre_ = 0;
};

}  // namespace fuseloop
