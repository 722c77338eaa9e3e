#include "render/scene/stencil.hpp"

namespace fuseloop {
namespace {

int clamped_cell(double place, int cells) {
  return static_cast<int>(std::clamp(place, 0.0, static_cast<double>(cells)));
}

/// The first cell whose middle is at or past `place`, which is in cells.
int cell_from(double place, int cells) { return clamped_cell(std::ceil(place - 0.5), cells); }

}  // namespace

Stencil::Stencil(const Box& area, int cells)
    : low_(area.low),
      cell_(std::max({area.size().x, area.size().y, 1e-6}) / cells),
      width_(std::max(1, static_cast<int>(std::ceil(area.size().x / cell_)))),
      height_(std::max(1, static_cast<int>(std::ceil(area.size().y / cell_)))),
      run_ends_(static_cast<std::size_t>(width_) * static_cast<std::size_t>(height_)) {}

void Stencil::add_run(int row, int first_column, int end_column) {
  if (first_column < end_column) {
    const int cell = row * width_ + first_column;
    int& end = run_ends_[static_cast<std::size_t>(cell)];
    end = std::max(end, end_column);
  }
}

void Stencil::add(std::span<const Segment> edges) {
  // Rows and columns. Each row has an even number, so sorted they pair up.
  std::vector<std::pair<int, int>> crossings;
  for (const Segment& edge : edges) {
    const Vec2 a = in_cells(edge.from);
    const Vec2 b = in_cells(edge.to);
    const int end = cell_from(std::max(a.y, b.y), height_);
    for (int row = cell_from(std::min(a.y, b.y), height_); row < end; ++row) {
      const double x = std::lerp(a.x, b.x, (row + 0.5 - a.y) / (b.y - a.y));
      crossings.emplace_back(row, cell_from(x, width_));
    }
  }
  std::ranges::sort(crossings);
  for (std::size_t pair = 0; pair + 1 < crossings.size(); pair += 2) {
    add_run(crossings[pair].first, crossings[pair].second, crossings[pair + 1].second);
  }
}

void Stencil::add_disc(Vec2 centre, double radius) {
  const Vec2 middle = in_cells(centre);
  const double reach = radius / cell_;
  const int end = cell_from(middle.y + reach, height_);
  for (int row = cell_from(middle.y - reach, height_); row < end; ++row) {
    const double half = std::sqrt(std::max(square(reach) - square(row + 0.5 - middle.y), 0.0));
    add_run(row, cell_from(middle.x - half, width_), cell_from(middle.x + half, width_));
  }
}

void Stencil::add_line(const Segment& line) {
  Vec2 a = in_cells(line.from);
  Vec2 b = in_cells(line.to);
  if (a.y > b.y) {
    std::swap(a, b);
  }
  const auto x_at = [&](double y) { return std::lerp(a.x, b.x, (y - a.y) / (b.y - a.y)); };
  const int end = clamped_cell(b.y + 1, height_);
  for (int row = clamped_cell(a.y, height_); row < end; ++row) {
    const double enters = row > a.y ? x_at(row) : a.x;
    const double leaves = row + 1 < b.y ? x_at(row + 1) : b.x;
    add_run(row, clamped_cell(std::min(enters, leaves), width_),
            clamped_cell(std::max(enters, leaves) + 1, width_));
  }
}

Imprint Stencil::print(Ink ink) const {
  Raster raster{width_, height_, std::vector(run_ends_.size(), ink.faded(0))};
  std::size_t cell = 0;
  for (int row = 0; row < height_; ++row) {
    int end = 0;
    for (int column = 0; column < width_; ++column, ++cell) {
      end = std::max(end, run_ends_[cell]);
      if (column < end) {
        raster.pixels[cell] = ink;
      }
    }
  }
  return {{low_, low_ + Vec2{cell_ * width_, cell_ * height_}},
          std::make_shared<const Raster>(std::move(raster))};
}

}  // namespace fuseloop
