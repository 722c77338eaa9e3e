#include "fusion/localization/posterior_grid.hpp"

#include "fusion/localization/posterior_kernel.hpp"

namespace fuseloop {
namespace {

std::size_t whole_lanes(std::size_t cells) {
  return (cells + kPatchLanes - 1) / kPatchLanes * kPatchLanes;
}

std::size_t cells_across(double length, double cell) {
  return static_cast<std::size_t>(std::ceil(length / cell));
}

Grid::Axis axis_of(std::string name, double first, double step, std::size_t count) {
  Grid::Axis axis{std::move(name), std::vector<double>(count)};
  for (std::size_t index = 0; index < count; ++index) {
    axis.ticks[index] = first + step * static_cast<double>(index);
  }
  return axis;
}

}  // namespace

PosteriorGrid::Shape PosteriorGrid::Shape::for_drawing(const Evidence& evidence,
                                                       const LandmarkMap& map) {
  constexpr double kCellsAcross = 240;
  constexpr std::size_t kHeadings = 180;
  const Box area = map.bounds().grown(evidence.reach);
  return {area, std::max(area.size().x, area.size().y) / kCellsAcross, kHeadings};
}

PosteriorGrid::PosteriorGrid(const Evidence& evidence, const LandmarkMap& map, const Shape& shape)
    : shape_(shape),
      columns_(cells_across(shape.area.size().x, shape.cell) + 1),
      rows_(cells_across(shape.area.size().y, shape.cell) + 1) {
  std::vector<Blob> blobs;
  for (const Observation& observation : evidence.observations) {
    const Blob blob(observation, evidence.detection, shape.blur(observation.range));
    // One that is wider than the view says nothing.
    if (blob.radius() < evidence.reach + 4 * shape.cell) {
      blobs.push_back(blob);
      margin_ = std::max(margin_, 2 * cells_across(blob.radius(), shape.cell));
    }
  }
  stride_ = whole_lanes(columns_ + 2 * margin_ + kPatchLanes);
  for (auto* cells : {&plane_, &scratch_, &best_, &best_heading_}) {
    cells->resize(stride_ * (rows_ + 2 * margin_));
  }

  for (std::size_t step = 0; step < shape.headings; ++step) {
    const double heading = wrap_angle(static_cast<double>(step) * shape.heading_step());
    for (const Blob& blob : blobs) {
      multiply_in(blob, heading, map);
    }
    keep_best_heading(plane_, static_cast<float>(heading), best_, best_heading_);
  }
}

void PosteriorGrid::multiply_in(const Blob& blob, double heading, const LandmarkMap& map) {
  const auto in_cells = [&](Vec2 offset) {
    return Vec2{std::round(offset.x / shape_.cell), std::round(offset.y / shape_.cell)};
  };
  const Vec2 axis = direction(heading);
  const std::size_t radius = cells_across(blob.radius(), shape_.cell);
  const auto half = static_cast<double>(radius);
  // From the first cell of a patch to its landmark.
  const Vec2 lever = in_cells(rotate(blob.sensor_from_blob.origin, axis)) + Vec2{half, half};

  const std::size_t height = 2 * radius + 1;
  const std::size_t width = whole_lanes(height);
  std::vector<float> patch(width * height);
  for (std::size_t row = 0; row < height; ++row) {
    for (std::size_t column = 0; column < height; ++column) {
      const Vec2 offset = lever - Vec2{static_cast<double>(column), static_cast<double>(row)};
      patch[row * width + column] =
          static_cast<float>(blob.weight(unrotate(shape_.cell * offset, axis)));
    }
  }

  const Box touching{{-2 * half, -2 * half},
                     {static_cast<double>(columns_ - 1), static_cast<double>(rows_ - 1)}};
  const auto margin = static_cast<double>(margin_);
  std::vector<std::size_t> corners;
  for (const Vec2 landmark : map.points()) {
    if (const Vec2 first = in_cells(landmark - shape_.area.low) - lever; touching.contains(first)) {
      corners.push_back(static_cast<std::size_t>(first.y + margin) * stride_ +
                        static_cast<std::size_t>(first.x + margin));
    }
  }
  add_log_mixture(plane_, scratch_, patch, {corners, width, height, stride_});
}

Pose PosteriorGrid::peak() const {
  Pose pose;
  float highest = -1;
  for (std::size_t row = 0; row < rows_; ++row) {
    for (std::size_t column = 0; column < columns_; ++column) {
      if (const std::size_t cell = cell_at(column, row); best_[cell] > highest) {
        highest = best_[cell];
        const Vec2 offset{static_cast<double>(column), static_cast<double>(row)};
        pose = {shape_.area.low + shape_.cell * offset, static_cast<double>(best_heading_[cell])};
      }
    }
  }
  return pose;
}

std::vector<Grid> PosteriorGrid::grids() const {
  const auto grid_of = [&](std::string name, const std::vector<float>& cells) {
    Grid grid{std::move(name),
              axis_of("y", shape_.area.low.y, shape_.cell, rows_),
              axis_of("x", shape_.area.low.x, shape_.cell, columns_),
              {}};
    for (std::size_t row = 0; row < rows_; ++row) {
      const auto line = std::span(cells).subspan(cell_at(0, row), columns_);
      grid.values.insert(grid.values.end(), line.begin(), line.end());
    }
    return grid;
  };
  return {grid_of("localizer.log_posterior", best_), grid_of("localizer.heading", best_heading_)};
}

}  // namespace fuseloop
