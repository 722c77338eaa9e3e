// The colour histogram of a target (Swain and Ballard), learned from its first view. Its bins are
// centred on the target's own colours: on a fixed grid, a colour near an edge would change bins
// with the light, and the match would depend on which colours the poster happens to have.
#pragma once

#include "fusion/core/camera.hpp"
#include "fusion/tracking/colour_kernel.hpp"

namespace fuseloop {

/// The share of an area in each bin and, last, in none.
using Histogram = std::array<double, kMostBins + 1>;

/// The share of the model that the image has too.
double histogram_intersection(std::span<const double> model, std::span<const double> image);

Histogram shares_of(const BinCounts& counts, double area);

struct ColourModel {
  std::vector<ColourBin> bins;  ///< At least one.
  Histogram shares{};

  /// `noise` is the camera's, as a share of full scale.
  ColourModel(const FirstView& view, double noise);
};

}  // namespace fuseloop
