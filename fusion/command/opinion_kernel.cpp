#include "fusion/command/opinion_kernel.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fusion/command/opinion_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fuseloop::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<float, 16>;
using Floats = hn::Vec<Tag>;
constexpr Tag kTag;
constexpr std::size_t kWidth = kSteeringCount + 1;

void add_separable_lanes(Opinion& sum, const BySpeed& by_speed, const BySteering& by_steering) {
  for (std::size_t lane = 0; lane < kWidth; lane += hn::Lanes(kTag)) {
    const Floats steering_term = hn::Load(kTag, &by_steering[lane]);
    for (std::size_t row = 0; row < kSpeedCount; ++row) {
      const Floats term = hn::Add(steering_term, hn::Set(kTag, by_speed[row]));
      hn::Store(hn::Add(hn::Load(kTag, &sum[row][lane]), term), kTag, &sum[row][lane]);
    }
  }
}

/// One direction of travel and one vector of steering angles, for the rows from `first` to `end`.
HWY_INLINE void add_block(Opinion& sum, const RoomNeeded& room, std::span<const FreeTravel> limits,
                          const BySteering FreeTravel::* direction, std::size_t lane,
                          std::size_t first, std::size_t end) {
  const Floats reaction_time = hn::Load(kTag, &room.reaction_time[lane]);
  const Floats weight = hn::Set(kTag, 0.5F / (room.softness * room.softness));
  Floats least = hn::Set(kTag, -kVeto);
  for (const FreeTravel& limit : limits) {
    least = hn::Min(least, hn::Load(kTag, &(limit.*direction)[lane]));
  }
  for (std::size_t row = first; row < end; ++row) {
    const Floats needed = hn::Add(hn::Mul(hn::Set(kTag, room.speed[row]), reaction_time),
                                  hn::Set(kTag, room.braking[row]));
    const Floats wanted = hn::Add(needed, hn::Set(kTag, room.comfort[row]));
    if (hn::AllTrue(kTag, hn::Ge(least, wanted))) {
      continue;
    }
    Floats squares = hn::Zero(kTag);
    for (const FreeTravel& limit : limits) {
      const Floats free = hn::Load(kTag, &(limit.*direction)[lane]);
      const Floats lacking = hn::Max(hn::Sub(wanted, free), hn::Zero(kTag));
      squares = hn::Add(squares, hn::Mul(lacking, lacking));
    }
    const Floats total = hn::Sub(hn::Load(kTag, &sum[row][lane]), hn::Mul(weight, squares));
    const Floats unsafe = room.veto ? hn::Set(kTag, kVeto) : total;
    hn::Store(hn::IfThenElse(hn::Lt(least, needed), unsafe, total), kTag, &sum[row][lane]);
  }
}

void add_travel_limits_lanes(Opinion& sum, const RoomNeeded& room,
                             std::span<const FreeTravel> limits) {
  for (std::size_t lane = 0; lane < kWidth; lane += hn::Lanes(kTag)) {
    add_block(sum, room, limits, &FreeTravel::reverse, lane, 0, room.first_forward);
    add_block(sum, room, limits, &FreeTravel::forward, lane, room.first_forward, kSpeedCount);
  }
}

void add_opinion_lanes(Opinion& sum, const Opinion& opinion) {
  for (std::size_t row = 0; row < kSpeedCount; ++row) {
    for (std::size_t lane = 0; lane < kWidth; lane += hn::Lanes(kTag)) {
      const Floats term = hn::Load(kTag, &opinion[row][lane]);
      hn::Store(hn::Add(hn::Load(kTag, &sum[row][lane]), term), kTag, &sum[row][lane]);
    }
  }
}

HWY_INLINE Floats row_maximum(const BySteering& row) {
  Floats best = hn::Set(kTag, kVeto);
  for (std::size_t lane = 0; lane < kWidth; lane += hn::Lanes(kTag)) {
    const auto in_use = hn::FirstN(kTag, kSteeringCount - lane);
    best = hn::Max(best, hn::IfThenElse(in_use, hn::Load(kTag, &row[lane]), best));
  }
  return best;
}

std::optional<Cell> find_peak_lanes(const Opinion& opinion) {
  Floats best = hn::Set(kTag, kVeto);
  for (const BySteering& row : opinion) {
    best = hn::Max(best, row_maximum(row));
  }
  best = hn::MaxOfLanes(kTag, best);
  // On its emulated target, Highway's maximum is never below the lowest finite number.
  if (hn::GetLane(best) <= std::numeric_limits<float>::lowest()) {
    return std::nullopt;
  }
  std::size_t row = 0;
  while (hn::AllFalse(kTag, hn::Eq(row_maximum(opinion[row]), best))) {
    ++row;
  }
  for (std::size_t lane = 0;; lane += hn::Lanes(kTag)) {
    const auto found = hn::FindFirstTrue(kTag, hn::Eq(hn::Load(kTag, &opinion[row][lane]), best));
    if (found >= 0) {
      return Cell{row, lane + static_cast<std::size_t>(found)};
    }
  }
}

}  // namespace
}  // namespace fuseloop::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fuseloop {

HWY_EXPORT(add_separable_lanes);
HWY_EXPORT(add_travel_limits_lanes);
HWY_EXPORT(add_opinion_lanes);
HWY_EXPORT(find_peak_lanes);

void add_separable(Opinion& sum, const BySpeed& by_speed, const BySteering& by_steering) {
  HWY_DYNAMIC_DISPATCH(add_separable_lanes)(sum, by_speed, by_steering);
}

void add_travel_limits(Opinion& sum, const RoomNeeded& room, std::span<const FreeTravel> limits) {
  HWY_DYNAMIC_DISPATCH(add_travel_limits_lanes)(sum, room, limits);
}

void add_opinion(Opinion& sum, const Opinion& opinion) {
  HWY_DYNAMIC_DISPATCH(add_opinion_lanes)(sum, opinion);
}

std::optional<Cell> find_peak(const Opinion& opinion) {
  return HWY_DYNAMIC_DISPATCH(find_peak_lanes)(opinion);
}

}  // namespace fuseloop
#endif
