// The loops of the posterior grid. They give the same bits with any instruction set.
#pragma once

#include <cstddef>
#include <span>

namespace fuseloop {

/// The width of a patch is a multiple of this.
inline constexpr std::size_t kPatchLanes = 16;

/// Rectangles of one size in a plane of cells, which may overlap.
struct PatchPlaces {
  std::span<const std::size_t> corners;
  std::size_t width = 0;
  std::size_t height = 0;
  std::size_t stride = 0;  ///< From one row of the plane to the next.
};

/// Multiplies in one sighting: adds log(1 + the sum of the patches) to `plane`. `scratch` is as
/// large as the plane, and all zero before and after.
void add_log_mixture(std::span<float> plane, std::span<float> scratch, std::span<const float> patch,
                     const PatchPlaces& places);

/// Where `plane` beats `best`, takes its value and notes `heading`. Then clears the plane. The
/// sizes are a multiple of kPatchLanes.
void keep_best_heading(std::span<float> plane, float heading, std::span<float> best,
                       std::span<float> best_heading);

}  // namespace fuseloop
