#include "fusion/mapping/sight_kernel.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fusion/mapping/sight_kernel.cpp"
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

HWY_INLINE Floats left_of(const std::array<float, 2>& ray, Floats x, Floats y) {
  return hn::Sub(hn::Mul(hn::Set(kTag, ray[0]), y), hn::Mul(hn::Set(kTag, ray[1]), x));
}

/// At least how far each point is from anything that the sight leaves open. Each wedge leaves open
/// what lies beyond its depth, and a point is away from that radially or to either side.
HWY_INLINE Floats room_in(const Sight& sight, const WedgeRays& rays, Vec2 origin, Floats east,
                          Floats north) {
  const auto& [apex, axis] = sight.odom_from_sensor;
  east = hn::Add(east, all(origin.x - apex.x));
  north = hn::Add(north, all(origin.y - apex.y));
  const Floats x = hn::Add(hn::Mul(all(axis.x), east), hn::Mul(all(axis.y), north));
  const Floats y = hn::Sub(hn::Mul(all(axis.x), north), hn::Mul(all(axis.y), east));
  const Floats range = hn::Sqrt(hn::Add(hn::Mul(x, x), hn::Mul(y, y)));

  Floats room = all(kInfinity);
  Floats past_first_ray = left_of(rays[0], x, y);
  for (std::size_t wedge = 0; wedge < sight.depths.size(); ++wedge) {
    const Floats past_second_ray = left_of(rays[wedge + 1], x, y);
    const Floats aside = hn::Max(hn::Neg(past_first_ray), past_second_ray);
    room = hn::Min(room, hn::Max(aside, hn::Sub(hn::Set(kTag, sight.depths[wedge]), range)));
    past_first_ray = past_second_ray;
  }
  return room;
}

PointMask find_unseen_lanes(const PointBlock& block, PointMask points, float radius,
                            const WedgeRays& rays, std::span<const Sight* const> sights) {
  const PointMask one_vector = (1U << hn::Lanes(kTag)) - 1;
  PointMask result = 0;
  for (std::size_t lane = 0; lane < PointBlock::kSize; lane += hn::Lanes(kTag)) {
    const Floats east = hn::Load(kTag, &block.x[lane]);
    const Floats north = hn::Load(kTag, &block.y[lane]);
    PointMask unseen = points >> lane & one_vector;
    for (std::size_t i = 0; i < sights.size() && unseen != 0; ++i) {
      const Floats room = room_in(*sights[i], rays, block.origin, east, north);
      std::array<std::uint8_t, 8> bits{};
      hn::StoreMaskBits(kTag, hn::Lt(room, hn::Set(kTag, radius + sights[i]->doubt)), bits.data());
      unseen &= bits[0] | PointMask{bits[1]} << 8;
    }
    result |= unseen << lane;
  }
  return result;
}

}  // namespace
}  // namespace fuseloop::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fuseloop {

HWY_EXPORT(find_unseen_lanes);

PointMask find_unseen(const PointBlock& block, PointMask points, float radius,
                      const WedgeRays& rays, std::span<const Sight* const> sights) {
  return HWY_DYNAMIC_DISPATCH(find_unseen_lanes)(block, points, radius, rays, sights);
}

}  // namespace fuseloop
#endif
