// Draws the world in perspective. All faces stand upright, so one ray on the ground plan serves a
// whole column of the image, and the cost of the geometry grows with the columns alone.
#pragma once

#include "fusion/core/camera.hpp"
#include "sim/camera/lighting.hpp"
#include "sim/camera/paint_kernel.hpp"
#include "sim/world/world.hpp"

namespace fuseloop {

class Renderer {
 public:
  explicit Renderer(const CameraSpec& spec);

  /// The colours at the corners of the pixels: a column and a row more than the camera has.
  const Image& render(const World& world, const Transform& world_from_camera, Time time,
                      double gain);

 private:
  /// Where a column's ray meets a face.
  struct Hit {
    double depth = 0;
    double scale = 0;  // Pixels to the metre.
    double along = 0;  // From 0 to 1 along the face.
    double light = 0;
    const Look* look = nullptr;
  };

  void add_edge(const Piece& edge, const Look& look);
  void add_disc(const Piece& disc, const Look& look);
  void add_hit(int column, const Hit& hit);
  void add_strokes(int column, const Hit& hit);
  void draw_backdrop();

  /// The ray of a column is (1, slope) in the camera's frame.
  double slope_of(int column) const { return (spec_.columns / 2.0 - column) * pixel_size_; }
  /// The first column whose slope is no more than this.
  int column_from(double slope) const;
  /// The first row that shows what lies at or below a height.
  int row_from(double height, double scale) const;

  CameraSpec spec_;
  double focal_length_;
  double pixel_size_;
  Lighting lighting_;
  Vec2 sun_;                            // In the camera's frame.
  std::vector<std::vector<Hit>> hits_;  // For each column, the farthest first.
  std::vector<Stroke> strokes_;
  Image backdrop_;
  Image corners_;
};

}  // namespace fuseloop
