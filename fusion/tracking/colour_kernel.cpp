#include "fusion/tracking/colour_kernel.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fusion/tracking/colour_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fuseloop::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<std::uint8_t, Plane::kPadding>;
using Bytes = hn::Vec<Tag>;
constexpr Tag kTag;

HWY_INLINE int lanes() { return static_cast<int>(hn::Lanes(kTag)); }
HWY_INLINE Bytes bit_of(std::size_t bin) { return hn::Set(kTag, static_cast<BinSet>(1U << bin)); }

/// How many of the first `rows` lanes are true.
HWY_INLINE int count_first(hn::Mask<Tag> mask, int rows) {
  const auto inside = hn::FirstN(kTag, static_cast<std::size_t>(HWY_MIN(rows, lanes())));
  return static_cast<int>(hn::CountTrue(kTag, hn::And(mask, inside)));
}

/// Zero between the bounds.
HWY_INLINE Bytes excess(const std::uint8_t* pixels, Bytes low, Bytes high) {
  const Bytes values = hn::LoadU(kTag, pixels);
  return hn::Or(hn::SaturatedSub(low, values), hn::SaturatedSub(values, high));
}

HWY_INLINE hn::Mask<Tag> is_wanted(const std::uint8_t* labels, Bytes wanted) {
  return hn::Ne(hn::And(hn::LoadU(kTag, labels), wanted), hn::Zero(kTag));
}

int label_one_bin(const Image& image, ColourBin bin, std::size_t index, Plane& labels) {
  const auto bound = [](std::uint8_t level) { return hn::Set(kTag, level); };
  const Bytes earlier_bins = bound(static_cast<BinSet>((1U << index) - 1));
  const int height = image.height();
  int count = 0;
  for (int x = 0; x < image.width(); ++x) {
    const std::uint8_t* red = image.channels[0].column(x);
    const std::uint8_t* green = image.channels[1].column(x);
    const std::uint8_t* blue = image.channels[2].column(x);
    std::uint8_t* column = labels.column(x);
    for (int y = 0; y < height; y += lanes()) {
      const Bytes earlier = hn::And(hn::LoadU(kTag, column + y), earlier_bins);
      const Bytes misfit = hn::Or3(excess(red + y, bound(bin.low[0]), bound(bin.high[0])),
                                   excess(green + y, bound(bin.low[1]), bound(bin.high[1])),
                                   excess(blue + y, bound(bin.low[2]), bound(bin.high[2])));
      const auto fits = hn::Eq(hn::Or(misfit, earlier), hn::Zero(kTag));
      hn::StoreU(hn::IfThenElse(fits, bit_of(index), earlier), kTag, column + y);
      count += count_first(fits, height - y);
    }
  }
  return count;
}

HWY_INLINE int count_down(const std::uint8_t* column, int top, int bottom, Bytes wanted) {
  int count = 0;
  for (int y = top; y < bottom; y += lanes()) {
    count += count_first(is_wanted(column + y, wanted), bottom - y);
  }
  return count;
}

BinCounts label_pixels_lanes(const Image& image, std::span<const ColourBin> bins, Plane& labels) {
  BinCounts counts{};
  for (std::size_t bin = 0; bin < bins.size(); ++bin) {
    counts[bin] = label_one_bin(image, bins[bin], bin, labels);
  }
  return counts;
}

BinCounts count_labels_lanes(const Plane& labels, PixelBox box, std::size_t bins) {
  BinCounts counts{};
  for (std::size_t bin = 0; bin < bins; ++bin) {
    for (int x = box.left; x < box.right; ++x) {
      counts[bin] += count_down(labels.column(x), box.top, box.bottom, bit_of(bin));
    }
  }
  return counts;
}

void count_by_column_lanes(const Plane& labels, BinSet wanted, std::span<int> counts) {
  for (int x = 0; x < labels.width(); ++x) {
    counts[static_cast<std::size_t>(x)] =
        count_down(labels.column(x), 0, labels.height(), hn::Set(kTag, wanted));
  }
}

void count_by_row_lanes(const Plane& labels, BinSet wanted, int left, int right, Plane& counts) {
  for (int y = 0; y < labels.height(); y += lanes()) {
    Bytes sum = hn::Zero(kTag);
    for (int x = left; x < right; ++x) {
      const auto hit = is_wanted(labels.column(x) + y, hn::Set(kTag, wanted));
      sum = hn::SaturatedAdd(sum, hn::IfThenElseZero(hit, hn::Set(kTag, 1)));
    }
    hn::StoreU(sum, kTag, counts.column(0) + y);
  }
}

}  // namespace
}  // namespace fuseloop::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fuseloop {

HWY_EXPORT(label_pixels_lanes);
HWY_EXPORT(count_labels_lanes);
HWY_EXPORT(count_by_column_lanes);
HWY_EXPORT(count_by_row_lanes);

BinCounts label_pixels(const Image& image, std::span<const ColourBin> bins, Plane& labels) {
  return HWY_DYNAMIC_DISPATCH(label_pixels_lanes)(image, bins, labels);
}

BinCounts count_labels(const Plane& labels, PixelBox box, std::size_t bins) {
  return HWY_DYNAMIC_DISPATCH(count_labels_lanes)(labels, box, bins);
}

void count_by_column(const Plane& labels, BinSet wanted, std::span<int> counts) {
  HWY_DYNAMIC_DISPATCH(count_by_column_lanes)(labels, wanted, counts);
}

void count_by_row(const Plane& labels, BinSet wanted, int left, int right, Plane& counts) {
  HWY_DYNAMIC_DISPATCH(count_by_row_lanes)(labels, wanted, left, right, counts);
}

}  // namespace fuseloop
#endif
