#include "fusion/localization/posterior_kernel.hpp"

#include <numbers>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fusion/localization/posterior_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fuseloop::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<float, kPatchLanes>;
using Floats = hn::Vec<Tag>;
constexpr Tag kTag;

/// For values from 1 up, to within 2e-5. Highway's own Log differs between targets.
HWY_INLINE Floats logarithm(Floats value) {
  constexpr hn::RebindToSigned<Tag> kWhole;
  constexpr int kMantissaBits = 23;
  const Floats one = hn::Set(kTag, 1);
  const auto bits = hn::BitCast(kWhole, value);
  const auto exponent = hn::ShiftRight<kMantissaBits>(hn::Sub(bits, hn::BitCast(kWhole, one)));
  const Floats mantissa = hn::BitCast(kTag, hn::Sub(bits, hn::ShiftLeft<kMantissaBits>(exponent)));

  // log(m) = 2 atanh((m - 1) / (m + 1))
  const Floats ratio = hn::Div(hn::Sub(mantissa, one), hn::Add(mantissa, one));
  const Floats squared = hn::Mul(ratio, ratio);
  Floats series = hn::Set(kTag, 2.0F / 7);
  series = hn::Add(hn::Mul(series, squared), hn::Set(kTag, 2.0F / 5));
  series = hn::Add(hn::Mul(series, squared), hn::Set(kTag, 2.0F / 3));
  series = hn::Add(hn::Mul(series, squared), hn::Set(kTag, 2));
  return hn::Add(hn::Mul(series, ratio),
                 hn::Mul(hn::ConvertTo(kTag, exponent), hn::Set(kTag, std::numbers::ln2_v<float>)));
}

void add_log_mixture_lanes(std::span<float> plane, std::span<float> scratch,
                           std::span<const float> patch, const PatchPlaces& places) {
  for (const std::size_t corner : places.corners) {
    for (std::size_t row = 0; row < places.height; ++row) {
      for (std::size_t lane = 0; lane < places.width; lane += hn::Lanes(kTag)) {
        float* sum = &scratch[corner + row * places.stride + lane];
        const Floats term = hn::LoadU(kTag, &patch[row * places.width + lane]);
        hn::StoreU(hn::Add(hn::LoadU(kTag, sum), term), kTag, sum);
      }
    }
  }
  // Where patches overlap, the first takes the whole sum and leaves log(1) for the others.
  for (const std::size_t corner : places.corners) {
    for (std::size_t row = 0; row < places.height; ++row) {
      for (std::size_t lane = 0; lane < places.width; lane += hn::Lanes(kTag)) {
        const std::size_t cell = corner + row * places.stride + lane;
        const Floats factor = hn::Add(hn::LoadU(kTag, &scratch[cell]), hn::Set(kTag, 1));
        hn::StoreU(hn::Add(hn::LoadU(kTag, &plane[cell]), logarithm(factor)), kTag, &plane[cell]);
        hn::StoreU(hn::Zero(kTag), kTag, &scratch[cell]);
      }
    }
  }
}

void keep_best_heading_lanes(std::span<float> plane, float heading, std::span<float> best,
                             std::span<float> best_heading) {
  for (std::size_t cell = 0; cell < plane.size(); cell += hn::Lanes(kTag)) {
    const Floats value = hn::LoadU(kTag, &plane[cell]);
    const Floats so_far = hn::LoadU(kTag, &best[cell]);
    if (const auto better = hn::Gt(value, so_far); !hn::AllFalse(kTag, better)) {
      const Floats old_heading = hn::LoadU(kTag, &best_heading[cell]);
      hn::StoreU(hn::Max(value, so_far), kTag, &best[cell]);
      hn::StoreU(hn::IfThenElse(better, hn::Set(kTag, heading), old_heading), kTag,
                 &best_heading[cell]);
    }
    hn::StoreU(hn::Zero(kTag), kTag, &plane[cell]);
  }
}

}  // namespace
}  // namespace fuseloop::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fuseloop {

HWY_EXPORT(add_log_mixture_lanes);
HWY_EXPORT(keep_best_heading_lanes);

void add_log_mixture(std::span<float> plane, std::span<float> scratch, std::span<const float> patch,
                     const PatchPlaces& places) {
  HWY_DYNAMIC_DISPATCH(add_log_mixture_lanes)(plane, scratch, patch, places);
}

void keep_best_heading(std::span<float> plane, float heading, std::span<float> best,
                       std::span<float> best_heading) {
  HWY_DYNAMIC_DISPATCH(keep_best_heading_lanes)(plane, heading, best, best_heading);
}

}  // namespace fuseloop
#endif
