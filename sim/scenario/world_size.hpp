#pragma once

#include "sim/scenario/obstacle.hpp"

namespace fuseloop {

/// Of obstacles that are not always in one place. Each is looked at on its own.
inline constexpr std::size_t kMostMovers = 10'000;

/// Adds up obstacles as they are read, since a few lines can ask for more than any machine has.
class WorldSize {
 public:
  /// Throws an InputError at the table of `fields` once a limit is passed.
  void add(const Obstacle& obstacle, const Fields& fields);

 private:
  std::size_t pieces_ = 0;
  std::size_t maps_ = 0;
  std::size_t movers_ = 0;
};

}  // namespace fuseloop
