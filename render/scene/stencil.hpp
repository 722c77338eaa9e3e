#pragma once

#include <span>

#include "render/scene/canvas.hpp"

namespace fuseloop {

/// Areas of the plane that are too many or too intricate to draw one by one, as a raster.
class Stencil {
 public:
  /// `cells` span the longer side of `area`.
  Stencil(const Box& area, int cells, Ink ink);

  /// Adds what the edges enclose. They may come in any order, and run either way.
  void add(std::span<const Segment> edges);

  /// `place` takes a point of the area to the canvas.
  void draw(Canvas& canvas, const auto& place) const {
    const Vec2 corner = place(low_);
    canvas.items.emplace_back(
        Canvas::Picture{raster_, corner, place(low_ + Vec2{cell_ * raster_->width, 0}) - corner,
                        place(low_ + Vec2{0, cell_ * raster_->height}) - corner});
  }

 private:
  Vec2 low_;
  double cell_;
  Ink ink_;
  std::shared_ptr<Raster> raster_ = std::make_shared<Raster>();
};

}  // namespace fuseloop
