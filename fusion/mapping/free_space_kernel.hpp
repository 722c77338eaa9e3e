// Which of sixteen discs lie in space that a scan showed to be free. Lanes never mix, and so each
// instruction set gives the same bits.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "fusion/core/geometry.hpp"

namespace fuseloop {

/// Bit i stands for point i of a block.
using PointMask = std::uint32_t;

struct PointBlock {
  static constexpr std::size_t kSize = 16;
  static constexpr PointMask kAll = (1U << kSize) - 1;

  alignas(64) std::array<float, kSize> x{};  ///< From `origin`, so that floats are enough.
  alignas(64) std::array<float, kSize> y{};
  Vec2 origin;

  friend bool operator==(const PointBlock&, const PointBlock&) = default;

  Vec2 at(std::size_t i) const {
    return origin + Vec2{static_cast<double>(x[i]), static_cast<double>(y[i])};
  }
  void set(std::size_t i, Vec2 point) {
    x[i] = static_cast<float>(point.x - origin.x);
    y[i] = static_cast<float>(point.y - origin.y);
  }
};

/// The rays that cut the full turn about a sensor into wedges, each of at most a half turn. Wedge i
/// runs counter-clockwise from ray i to ray i + 1.
using WedgeRays = std::vector<std::array<float, 2>>;

/// What one scan proves: each wedge is empty up to its depth.
struct FreeSpaceScan {
  Transform odom_from_sensor;
  std::vector<float> depths;  ///< Far below zero for a wedge that the sensor does not see.
  float doubt = 0;            ///< How far it may have been misplaced by now.
};

/// Scans side by side, so that one point can be tried on sixteen at once.
struct FreeSpaceTable {
  struct alignas(64) Row {
    std::array<float, PointBlock::kSize> lanes{};
  };
  /// The rows of each sixteen scans. The depths have one for each wedge.
  static constexpr std::size_t kEast = 0;
  static constexpr std::size_t kNorth = 1;
  static constexpr std::size_t kCosine = 2;
  static constexpr std::size_t kSine = 3;
  static constexpr std::size_t kDoubt = 4;
  static constexpr std::size_t kDepths = 5;

  std::span<const FreeSpaceScan* const> scans;
  Vec2 origin;
  std::vector<Row> rows;

  bool is_empty() const { return scans.empty(); }
  void clear() { scans = {}; }
  void fill(std::span<const FreeSpaceScan* const> from);
};

/// Those among `points` whose disc of `radius` is wholly inside none of the scans.
PointMask find_unseen(const PointBlock& block, PointMask points, float radius,
                      const WedgeRays& rays, std::span<const FreeSpaceScan* const> scans);
/// Whether there are none such. This is the quicker where there are many scans.
bool are_all_seen(const PointBlock& block, PointMask points, float radius, const WedgeRays& rays,
                  const FreeSpaceTable& table);

/// Shortens each wedge that holds any of the points, so that it stops `gap` before them.
void stop_short_of(const PointBlock& block, float gap, const WedgeRays& rays, FreeSpaceScan& free);

}  // namespace fuseloop
