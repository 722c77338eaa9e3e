#include "fusion/localization/scan_raster.hpp"

namespace fuseloop {

ScanRaster::ScanRaster(double fov) : view_(index_of(0, kSide)), scores_(view_.size()) {
  const Evidence view{.observations = {}, .reach = kViewRadius, .fov = fov};
  for (int row = 0; row < kSide; ++row) {
    for (int column = 0; column < kSide; ++column) {
      view_[index_of(column, row)] = view.in_view(from_centre(column, row)) ? 1 : 0;
    }
  }
}

void ScanRaster::draw(const Evidence& evidence) {
  cells_per_metre_ = kViewRadius / evidence.reach;
  const double miss = portable::log(1 - evidence.detection);
  std::ranges::transform(view_, scores_.begin(), [miss = static_cast<float>(miss)](float in_view) {
    return in_view * miss;
  });
  for (const Observation& observation : evidence.observations) {
    // A pose that comes from two sightings is about as wrong as one sighting.
    const double blur = (observation.range_variance + observation.side_variance()) / 2 +
                        1 / square(2 * cells_per_metre_);
    draw(Blob(observation, evidence.detection, blur), miss);
  }
}

void ScanRaster::draw(const Blob& blob, double miss) {
  const Vec2 centre = raster_from(blob.sensor_from_blob).origin;
  const Box patch = Box{centre, centre}.grown(blob.radius() * cells_per_metre_);
  const auto inside = [](double cell) {
    return static_cast<int>(std::clamp(cell, 1.0, kSide - 2.0));
  };
  const double peak = portable::log(blob.peak);
  for (int row = inside(patch.low.y); row <= inside(patch.high.y); ++row) {
    for (int column = inside(patch.low.x); column <= inside(patch.high.x); ++column) {
      const Vec2 point = 1 / cells_per_metre_ * from_centre(column, row);
      const double hit = std::max(peak - blob.squared_error(point) / 2, miss);
      float& score = scores_[index_of(column, row)];
      score = std::max(score, static_cast<float>(hit));
    }
  }
}

}  // namespace fuseloop
