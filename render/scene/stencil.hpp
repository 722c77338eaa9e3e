#pragma once

#include <span>

#include "render/scene/canvas.hpp"

namespace fuseloop {

/// A raster that lies on the plane.
struct Imprint {
  Box area;
  std::shared_ptr<const Raster> raster;

  /// `place` takes a point of the area to the canvas.
  void draw(Canvas& canvas, const auto& place) const {
    const Vec2 corner = place(area.low);
    canvas.items.emplace_back(Canvas::Picture{raster, corner,
                                              place(Vec2{area.high.x, area.low.y}) - corner,
                                              place(Vec2{area.low.x, area.high.y}) - corner});
  }
};

/// Gathers shapes that are too many or too intricate to draw one by one. A shape costs as much as
/// the rows that it spans, however wide it is.
class Stencil {
 public:
  /// `cells` span the longer side of `area`.
  Stencil(const Box& area, int cells);

  /// Adds what the edges enclose. They may come in any order, and run either way.
  void add(std::span<const Segment> edges);
  void add_disc(Vec2 centre, double radius);
  /// Adds the cells that the line passes through, so that it shows however thin it is.
  void add_line(const Segment& line);

  Imprint print(Ink ink) const;

 private:
  Vec2 in_cells(Vec2 point) const { return 1 / cell_ * (point - low_); }
  void add_run(int row, int first_column, int end_column);

  Vec2 low_;
  double cell_;
  int width_;
  int height_;
  std::vector<int> run_ends_;  // For each cell, the column where the longest run from it ends.
};

}  // namespace fuseloop
