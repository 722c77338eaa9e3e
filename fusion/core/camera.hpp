// The camera as a controller knows it: a level pinhole with square pixels.
#pragma once

#include <memory>

#include "fusion/core/image.hpp"
#include "fusion/core/sensors.hpp"

namespace fuseloop {

struct CameraSpec : SensorSpec {
  int columns = 160;
  int rows = 120;
  double fov = kPi / 3;
  double height = 0.6;
  double max_range = 60;
  double noise = 0.02;
  double flicker = 0.01;

  void describe(Fields& fields, const CarSpec& car);

  /// In pixels.
  double focal_length() const { return columns / (2 * portable::tan(fov / 2)); }
};

struct CameraFrame {
  Time taken{};
  std::shared_ptr<const Image> image;
};

/// The target, held up squarely before the camera.
struct FirstView {
  Image image;
  PixelBox box;  ///< The pixels that it fills.
  Vec2 size;     ///< Its width and height in metres.
};

}  // namespace fuseloop
