#include "render/scene/stencil.hpp"

namespace fuseloop {
namespace {

/// The first cell whose middle is at or past `place`, which is in cells.
int cell_from(double place, int cells) {
  return static_cast<int>(std::clamp(std::ceil(place - 0.5), 0.0, static_cast<double>(cells)));
}

}  // namespace

Stencil::Stencil(const Box& area, int cells, Ink ink)
    : low_(area.low), cell_(std::max({area.size().x, area.size().y, 1e-6}) / cells), ink_(ink) {
  raster_->width = std::max(1, static_cast<int>(std::ceil(area.size().x / cell_)));
  raster_->height = std::max(1, static_cast<int>(std::ceil(area.size().y / cell_)));
  const int count = raster_->width * raster_->height;
  raster_->pixels.assign(static_cast<std::size_t>(count), ink.faded(0));
}

void Stencil::add(std::span<const Segment> edges) {
  std::vector<int> crossings;  // In each row there is an even number, so sorted they pair up.
  const int width = raster_->width;
  for (const Segment& edge : edges) {
    const Vec2 a = 1 / cell_ * (edge.from - low_);
    const Vec2 b = 1 / cell_ * (edge.to - low_);
    const int end = cell_from(std::max(a.y, b.y), raster_->height);
    for (int row = cell_from(std::min(a.y, b.y), raster_->height); row < end; ++row) {
      const double x = std::lerp(a.x, b.x, (row + 0.5 - a.y) / (b.y - a.y));
      crossings.push_back(row * width + cell_from(x, width));
    }
  }
  std::ranges::sort(crossings);
  const auto pixels = raster_->pixels.begin();
  for (std::size_t pair = 0; pair + 1 < crossings.size(); pair += 2) {
    std::fill(pixels + crossings[pair], pixels + crossings[pair + 1], ink_);
  }
}

}  // namespace fuseloop
