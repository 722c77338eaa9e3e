#include "fusion/mapping/free_space_kernel.hpp"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fusion/mapping/free_space_kernel.cpp"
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

HWY_INLINE PointMask bits_of(hn::Mask<Tag> mask) {
  std::array<std::uint8_t, 8> bits{};
  hn::StoreMaskBits(kTag, mask, bits.data());
  return bits[0] | PointMask{bits[1]} << 8;
}

/// Some lanes of a table, from one of its sixteens.
struct TableLanes {
  std::span<const FreeSpaceTable::Row> rows;
  std::size_t lane;
};

HWY_INLINE Floats row_of(TableLanes scans, std::size_t row) {
  return hn::Load(kTag, &scans.rows[row].lanes[scans.lane]);
}
HWY_INLINE Floats depth_of(TableLanes scans, std::size_t wedge) {
  return row_of(scans, FreeSpaceTable::kDepths + wedge);
}
HWY_INLINE Floats depth_of(const FreeSpaceScan& free, std::size_t wedge) {
  return hn::Set(kTag, free.depths[wedge]);
}

/// Turns offsets from a sensor into its frame, and returns their lengths.
HWY_INLINE Floats turn_back(Floats cosine, Floats sine, Floats& x, Floats& y) {
  const Floats east = x;
  x = hn::Add(hn::Mul(cosine, east), hn::Mul(sine, y));
  y = hn::Sub(hn::Mul(cosine, y), hn::Mul(sine, east));
  return hn::Sqrt(hn::Add(hn::Mul(x, x), hn::Mul(y, y)));
}

HWY_INLINE Floats locate(const FreeSpaceScan& free, const PointBlock& block, std::size_t lane,
                         Floats& x, Floats& y) {
  const auto& [apex, axis] = free.odom_from_sensor;
  x = hn::Add(hn::Load(kTag, &block.x[lane]), all(block.origin.x - apex.x));
  y = hn::Add(hn::Load(kTag, &block.y[lane]), all(block.origin.y - apex.y));
  return turn_back(all(axis.x), all(axis.y), x, y);
}

/// At least how far each point is from anything that its scan leaves open. Each wedge leaves open
/// what lies beyond its depth, and a point is away from that radially or to either side.
template <typename Scans>
HWY_INLINE Floats room_in(const Scans& scans, const WedgeRays& rays, Floats x, Floats y,
                          Floats range) {
  Floats room = all(kInfinity);
  Floats past_first_ray = left_of(rays[0], x, y);
  for (std::size_t wedge = 0; wedge + 1 < rays.size(); ++wedge) {
    const Floats past_second_ray = left_of(rays[wedge + 1], x, y);
    const Floats aside = hn::Max(hn::Neg(past_first_ray), past_second_ray);
    room = hn::Min(room, hn::Max(aside, hn::Sub(depth_of(scans, wedge), range)));
    past_first_ray = past_second_ray;
  }
  return room;
}

PointMask find_unseen_lanes(const PointBlock& block, PointMask points, float radius,
                            const WedgeRays& rays, std::span<const FreeSpaceScan* const> scans) {
  const PointMask one_vector = (1U << hn::Lanes(kTag)) - 1;
  PointMask result = 0;
  for (std::size_t lane = 0; lane < PointBlock::kSize; lane += hn::Lanes(kTag)) {
    PointMask unseen = points >> lane & one_vector;
    for (std::size_t i = 0; i < scans.size() && unseen != 0; ++i) {
      Floats x;
      Floats y;
      const Floats range = locate(*scans[i], block, lane, x, y);
      const Floats room = room_in(*scans[i], rays, x, y, range);
      unseen &= bits_of(hn::Lt(room, hn::Set(kTag, radius + scans[i]->doubt)));
    }
    result |= unseen << lane;
  }
  return result;
}

/// The index of the first scan that holds a disc, or else some index past the last.
HWY_INLINE std::size_t find_holder(Vec2 centre, float radius, const WedgeRays& rays,
                                   const FreeSpaceTable& table) {
  const std::size_t height = FreeSpaceTable::kDepths + rays.size() - 1;
  for (std::size_t first = 0; first < table.scans.size(); first += hn::Lanes(kTag)) {
    const TableLanes scans{std::span(table.rows).subspan(first / PointBlock::kSize * height),
                           first % PointBlock::kSize};
    Floats x = hn::Sub(all(centre.x - table.origin.x), row_of(scans, FreeSpaceTable::kEast));
    Floats y = hn::Sub(all(centre.y - table.origin.y), row_of(scans, FreeSpaceTable::kNorth));
    const Floats range = turn_back(row_of(scans, FreeSpaceTable::kCosine),
                                   row_of(scans, FreeSpaceTable::kSine), x, y);
    const Floats needed = hn::Add(hn::Set(kTag, radius), row_of(scans, FreeSpaceTable::kDoubt));
    if (const PointMask holders = bits_of(hn::Ge(room_in(scans, rays, x, y, range), needed))) {
      return first + static_cast<std::size_t>(std::countr_zero(holders));
    }
  }
  return table.scans.size();
}

// A scan that holds one point is likely to hold its neighbours too.
bool are_all_seen_lanes(const PointBlock& block, PointMask points, float radius,
                        const WedgeRays& rays, const FreeSpaceTable& table) {
  while (points != 0) {
    const Vec2 point = block.at(static_cast<std::size_t>(std::countr_zero(points)));
    const std::size_t holder = find_holder(point, radius, rays, table);
    if (holder >= table.scans.size()) {
      return false;
    }
    points = find_unseen_lanes(block, points & (points - 1), radius, rays,
                               table.scans.subspan(holder, 1));
  }
  return true;
}

void stop_short_lanes(const PointBlock& block, float gap, const WedgeRays& rays,
                      FreeSpaceScan& free) {
  for (std::size_t lane = 0; lane < PointBlock::kSize; lane += hn::Lanes(kTag)) {
    Floats x;
    Floats y;
    const Floats depth = hn::Sub(locate(free, block, lane, x, y), hn::Set(kTag, gap));
    for (std::size_t wedge = 0; wedge < free.depths.size(); ++wedge) {
      const auto inside = hn::And(hn::Ge(left_of(rays[wedge], x, y), all(0)),
                                  hn::Le(left_of(rays[wedge + 1], x, y), all(0)));
      const auto cuts = hn::And(inside, hn::Lt(depth, depth_of(free, wedge)));
      if (!hn::AllFalse(kTag, cuts)) {
        free.depths[wedge] =
            hn::GetLane(hn::MinOfLanes(kTag, hn::IfThenElse(cuts, depth, all(kInfinity))));
      }
    }
  }
}

}  // namespace
}  // namespace fuseloop::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fuseloop {

HWY_EXPORT(find_unseen_lanes);
HWY_EXPORT(are_all_seen_lanes);
HWY_EXPORT(stop_short_lanes);

void FreeSpaceTable::fill(std::span<const FreeSpaceScan* const> from) {
  scans = from;
  if (scans.empty()) {
    return;
  }
  origin = scans.front()->odom_from_sensor.origin;
  const std::size_t height = kDepths + scans.front()->depths.size();
  rows.resize((1 + scans.size() / PointBlock::kSize) * height);
  for (std::size_t i = 0; i < scans.size(); ++i) {
    const auto& [odom_from_sensor, depths, doubt] = *scans[i];
    const auto cell = [&](std::size_t row) -> float& {
      return rows[i / PointBlock::kSize * height + row].lanes[i % PointBlock::kSize];
    };
    cell(kEast) = static_cast<float>(odom_from_sensor.origin.x - origin.x);
    cell(kNorth) = static_cast<float>(odom_from_sensor.origin.y - origin.y);
    cell(kCosine) = static_cast<float>(odom_from_sensor.axis.x);
    cell(kSine) = static_cast<float>(odom_from_sensor.axis.y);
    cell(kDoubt) = doubt;
    for (std::size_t wedge = 0; wedge < depths.size(); ++wedge) {
      cell(kDepths + wedge) = depths[wedge];
    }
  }
}

PointMask find_unseen(const PointBlock& block, PointMask points, float radius,
                      const WedgeRays& rays, std::span<const FreeSpaceScan* const> scans) {
  return HWY_DYNAMIC_DISPATCH(find_unseen_lanes)(block, points, radius, rays, scans);
}

bool are_all_seen(const PointBlock& block, PointMask points, float radius, const WedgeRays& rays,
                  const FreeSpaceTable& table) {
  return HWY_DYNAMIC_DISPATCH(are_all_seen_lanes)(block, points, radius, rays, table);
}

void stop_short_of(const PointBlock& block, float gap, const WedgeRays& rays, FreeSpaceScan& free) {
  HWY_DYNAMIC_DISPATCH(stop_short_lanes)(block, gap, rays, free);
}

}  // namespace fuseloop
#endif
