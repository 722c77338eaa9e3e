// How a body fits among suspects, sixteen at a time. Across lanes it takes only minima and maxima,
// and so each instruction set gives the same bits.
#pragma once

#include "fusion/mapping/free_space_kernel.hpp"
#include "fusion/planning/grid_frame.hpp"

namespace fuseloop {

struct SuspectBlock {
  PointBlock points;
  alignas(64) std::array<float, PointBlock::kSize> weights{};  ///< 0 in unused lanes.

  friend bool operator==(const SuspectBlock&, const SuspectBlock&) = default;
};

/// Suspects, sorted by the cell that they lie in.
struct SuspectBuckets {
  GridFrame frame;
  std::vector<std::vector<SuspectBlock>> blocks;
};

/// The room that a body wants around it.
struct Berth {
  /// The cost of brushing past an obstacle, and what driving through it adds.
  static constexpr float kNearCost = 2;
  static constexpr float kThroughCost = 30;

  double padding = 0;  ///< The least gap at which the car can pass.
  double comfort = 0;  ///< Beyond this gap there is no cost.
};

struct Fit {
  double cost = 0;         ///< That of the worst suspect, times its weight.
  double gap = kInfinity;  ///< To the nearest certain obstacle, if that is within the comfort.

  friend bool operator==(Fit, Fit) = default;
};

/// For the body that is `box`, at `pose`, and all within `radius` of it.
Fit fit_among(const SuspectBuckets& buckets, const Transform& pose, const Box& box, double radius,
              const Berth& berth);

}  // namespace fuseloop
