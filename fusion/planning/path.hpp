#pragma once

#include <vector>

#include "fusion/core/geometry.hpp"

namespace fuseloop {

/// A stretch of constant steering.
struct Leg {
  Pose start;
  double length = 0;  ///< Negative in reverse.
  double curvature = 0;

  /// The pose after `share` of it.
  Pose at(double share) const {
    return start * along_arc(share * length, share * length * curvature);
  }
  bool is_reverse() const { return length < 0; }
};

using Path = std::vector<Leg>;

}  // namespace fuseloop
