// The simulated camera: flicker, the rendered world, the blur of a pixel's area, then noise. The
// blur is a pixel wide at any distance, so far things lose more of their detail.
#pragma once

#include "fusion/core/random.hpp"
#include "sim/camera/renderer.hpp"

namespace fuseloop {

class Camera {
 public:
  /// `name` keys its random streams.
  Camera(const CameraSpec& spec, std::uint64_t seed, const std::string& name = "camera");

  std::shared_ptr<const Image> capture(const World& world, const Transform& world_from_camera,
                                       Time time);

 private:
  const std::shared_ptr<Image>& spare_image();
  void draw_noise_starts();

  CameraSpec spec_;
  Renderer renderer_;
  RandomStream flicker_;
  RandomStream noise_;
  // Drawing each pixel's noise would cost far more than the rest. So each channel of each column
  // reads this table of normal values from a new random place.
  std::vector<std::int8_t> noise_table_;
  std::vector<std::uint16_t> noise_starts_;
  std::array<std::shared_ptr<Image>, 3> images_;  // The last few, to reuse once nobody holds them.
};

/// What the robot is shown before the run: a poster alone, filling half the view.
FirstView take_first_view(CameraSpec spec, const Look& look, double width, std::uint64_t seed);

}  // namespace fuseloop
