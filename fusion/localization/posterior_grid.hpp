// The paper's posterior for one scan, at every pose of a grid: the product over sightings of 1 plus
// the sum over landmarks (eq. 25). By eq. 24 a pair's term depends only on the offset from the
// landmark and on heading plus bearing, so one table serves all landmarks. For that they are moved
// to the middle of their cells, and the table is blurred by the size of a cell.
#pragma once

#include "fusion/core/signals.hpp"
#include "fusion/localization/sighting_model.hpp"

namespace fuseloop {

class PosteriorGrid {
 public:
  struct Shape {
    Box area;  ///< Its low corner is the middle of the first cell.
    double cell = 0;
    std::size_t headings = 0;

    /// All places from which a landmark can be seen, at a resolution that suits a picture.
    static Shape for_drawing(const Evidence& evidence, const LandmarkMap& map);

    double heading_step() const { return 2 * kPi / static_cast<double>(headings); }
    /// The further variance of a sighting at this range, which rounding to the grid causes.
    double blur(double range) const {
      return (2 * square(cell) + square(range * heading_step())) / 12;
    }
  };

  PosteriorGrid(const Evidence& evidence, const LandmarkMap& map, const Shape& shape);

  /// The most probable pose of the sensor.
  Pose peak() const;
  /// For each place, the log posterior at its best heading, and that heading.
  std::vector<Grid> grids() const;

 private:
  void multiply_in(const Blob& blob, double heading, const LandmarkMap& map);
  std::size_t cell_at(std::size_t column, std::size_t row) const {
    return (row + margin_) * stride_ + column + margin_;
  }

  Shape shape_;
  std::size_t columns_;
  std::size_t rows_;
  std::size_t margin_ = 0;  // Cells around the area, so that no patch needs clipping.
  std::size_t stride_ = 0;
  std::vector<float> plane_;
  std::vector<float> scratch_;
  std::vector<float> best_;
  std::vector<float> best_heading_;
};

}  // namespace fuseloop
