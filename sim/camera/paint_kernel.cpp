#include "sim/camera/paint_kernel.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/camera/paint_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fuseloop::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<std::uint8_t, Plane::kPadding>;
using Bytes = hn::Vec<Tag>;
constexpr Tag kTag;
constexpr hn::RebindToSigned<Tag> kSigned;

HWY_INLINE int lanes() { return static_cast<int>(hn::Lanes(kTag)); }

HWY_INLINE void fill(std::uint8_t* first, int count, Bytes level) {
  for (; count >= lanes(); count -= lanes(), first += lanes()) {
    hn::StoreU(level, kTag, first);
  }
  const auto rest = hn::FirstN(kTag, static_cast<std::size_t>(count));
  hn::StoreU(hn::IfThenElse(rest, level, hn::LoadU(kTag, first)), kTag, first);
}

void paint_lanes(const Image& backdrop, std::span<const Stroke> strokes, Image& canvas) {
  for (std::size_t channel = 0; channel < canvas.channels.size(); ++channel) {
    Plane& plane = canvas.channels[channel];
    for (int y = 0; y < plane.height(); y += lanes()) {
      const Bytes behind = hn::LoadU(kTag, backdrop.channels[channel].column(0) + y);
      for (int x = 0; x < plane.width(); ++x) {
        hn::StoreU(behind, kTag, plane.column(x) + y);
      }
    }
    for (const Stroke& stroke : strokes) {
      fill(plane.column(stroke.column) + stroke.top, stroke.bottom - stroke.top,
           hn::Set(kTag, stroke.colour[channel]));
    }
  }
}

HWY_INLINE Bytes mean_with_next(const std::uint8_t* corners) {
  return hn::AverageRound(hn::LoadU(kTag, corners), hn::LoadU(kTag, corners + 1));
}

void develop_lanes(const Plane& corners, std::span<const std::int8_t> noise,
                   std::span<const std::uint16_t> starts, Plane& pixels) {
  // With its top bit flipped a level is a signed byte, to which noise adds with saturation.
  const Bytes flip = hn::Set(kTag, 0x80);
  const int height = pixels.height();
  for (int x = 0; x < pixels.width(); ++x) {
    const std::uint8_t* left = corners.column(x);
    const std::uint8_t* right = corners.column(x + 1);
    const std::int8_t* grain = &noise[starts[static_cast<std::size_t>(x)]];
    std::uint8_t* column = pixels.column(x);
    for (int y = 0; y < height; y += lanes()) {
      const Bytes mean = hn::AverageRound(mean_with_next(left + y), mean_with_next(right + y));
      const auto noisy = hn::SaturatedAdd(hn::BitCast(kSigned, hn::Xor(mean, flip)),
                                          hn::LoadU(kSigned, grain + y));
      hn::StoreU(hn::Xor(hn::BitCast(kTag, noisy), flip), kTag, column + y);
    }
  }
}

}  // namespace
}  // namespace fuseloop::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fuseloop {

HWY_EXPORT(paint_lanes);
HWY_EXPORT(develop_lanes);

void paint(const Image& backdrop, std::span<const Stroke> strokes, Image& canvas) {
  HWY_DYNAMIC_DISPATCH(paint_lanes)(backdrop, strokes, canvas);
}

void develop(const Plane& corners, std::span<const std::int8_t> noise,
             std::span<const std::uint16_t> starts, Plane& pixels) {
  HWY_DYNAMIC_DISPATCH(develop_lanes)(corners, noise, starts, pixels);
}

}  // namespace fuseloop
#endif
