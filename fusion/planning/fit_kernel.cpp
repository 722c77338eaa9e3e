#include "fusion/planning/fit_kernel.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fusion/planning/fit_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fuseloop::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<float, PointBlock::kSize>;
using Floats = hn::Vec<Tag>;
constexpr Tag kTag;

HWY_INLINE Floats all(double value) { return hn::Set(kTag, static_cast<float>(value)); }

/// From some lanes of a block to the rectangle that reaches `half` to each side of `middle`.
HWY_INLINE Floats distance_to(const Transform& middle, Vec2 half, const PointBlock& points,
                              std::size_t lane) {
  const Vec2 offset = points.origin - middle.origin;
  const Floats east = hn::Add(hn::Load(kTag, &points.x[lane]), all(offset.x));
  const Floats north = hn::Add(hn::Load(kTag, &points.y[lane]), all(offset.y));
  const Floats x = hn::Add(hn::Mul(all(middle.axis.x), east), hn::Mul(all(middle.axis.y), north));
  const Floats y = hn::Sub(hn::Mul(all(middle.axis.x), north), hn::Mul(all(middle.axis.y), east));
  const Floats ahead = hn::Max(hn::Sub(hn::Abs(x), all(half.x)), all(0));
  const Floats aside = hn::Max(hn::Sub(hn::Abs(y), all(half.y)), all(0));
  return hn::Sqrt(hn::Add(hn::Mul(ahead, ahead), hn::Mul(aside, aside)));
}

/// 0 from a gap of `none` up, and 1 from a gap of `whole` down.
HWY_INLINE Floats ramp(Floats gap, double none, double whole) {
  const Floats share = hn::Mul(hn::Sub(all(none), gap), all(1 / (none - whole)));
  return hn::Min(hn::Max(share, all(0)), all(1));
}

HWY_INLINE Floats cost_of(Floats gap, Berth berth) {
  const Floats nearness = ramp(gap, berth.comfort, berth.padding);
  return hn::Add(hn::Mul(hn::Set(kTag, Berth::kNearCost), hn::Mul(nearness, nearness)),
                 hn::Mul(hn::Set(kTag, Berth::kThroughCost), ramp(gap, berth.padding, 0)));
}

Fit fit_lanes(const SuspectBuckets& buckets, const Transform& pose, const Box& box, double radius,
              const Berth& berth) {
  const Transform middle(pose * box.centre(), pose.axis);
  const Vec2 half = 0.5 * box.size();
  const Vec2 slant{std::abs(pose.axis.x), std::abs(pose.axis.y)};
  const Vec2 extent{dot(slant, half), dot(slant, {half.y, half.x})};
  const CellRange near =
      buckets.frame.cells_in(Box{middle.origin - extent, middle.origin + extent}.grown(
          radius + berth.comfort + buckets.frame.cell / 2));

  Floats cost = all(0);
  Floats least_gap = all(kInfinity);
  for (int row = near.first_row; row < near.end_row; ++row) {
    for (int column = near.first_column; column < near.end_column; ++column) {
      for (const SuspectBlock& block : buckets.blocks[buckets.frame.index(column, row)]) {
        for (std::size_t lane = 0; lane < PointBlock::kSize; lane += hn::Lanes(kTag)) {
          const Floats gap = hn::Sub(distance_to(middle, half, block.points, lane), all(radius));
          const Floats weight = hn::Load(kTag, &block.weights[lane]);
          cost = hn::Max(cost, hn::Mul(weight, cost_of(gap, berth)));
          least_gap = hn::IfThenElse(hn::Ge(weight, all(1)), hn::Min(least_gap, gap), least_gap);
        }
      }
    }
  }
  const auto gap = static_cast<double>(hn::GetLane(hn::MinOfLanes(kTag, least_gap)));
  return {static_cast<double>(hn::GetLane(hn::MaxOfLanes(kTag, cost))),
          gap < berth.comfort ? gap : kInfinity};
}

}  // namespace
}  // namespace fuseloop::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fuseloop {

HWY_EXPORT(fit_lanes);

Fit fit_among(const SuspectBuckets& buckets, const Transform& pose, const Box& box, double radius,
              const Berth& berth) {
  return HWY_DYNAMIC_DISPATCH(fit_lanes)(buckets, pose, box, radius, berth);
}

}  // namespace fuseloop
#endif
