// The tracker's passes over pixels. They use whole numbers alone, and so each instruction set gives
// the same result.
#pragma once

#include <span>

#include "fusion/core/image.hpp"

namespace fuseloop {

/// The colours from `low` to `high` in every channel.
struct ColourBin {
  Colour low{};
  Colour high{};

  bool contains(Colour colour) const {
    return low[0] <= colour[0] && colour[0] <= high[0] && low[1] <= colour[1] &&
           colour[1] <= high[1] && low[2] <= colour[2] && colour[2] <= high[2];
  }
};

inline constexpr std::size_t kMostBins = 8;
/// Bit i stands for bin i.
using BinSet = std::uint8_t;
using BinCounts = std::array<int, kMostBins>;

/// Labels each pixel with the bit of the first bin that holds it, or with 0. Returns the counts.
BinCounts label_pixels(const Image& image, std::span<const ColourBin> bins, Plane& labels);
/// The histogram of a box, over the first `bins` bins.
BinCounts count_labels(const Plane& labels, PixelBox box, std::size_t bins);
/// How many pixels of each column are in one of the wanted bins.
void count_by_column(const Plane& labels, BinSet wanted, std::span<int> counts);
/// The same for each row, over the columns from `left` up to `right`, and at most 255.
void count_by_row(const Plane& labels, BinSet wanted, int left, int right, Plane& counts);

}  // namespace fuseloop
