// Random numbers that are the same everywhere, which the distributions of <random> are not.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace fuseloop {

/// One noise source's stream (Philox). It depends on the seed and the name alone, so adding a
/// source changes no other.
class RandomStream {
 public:
  RandomStream(std::uint64_t seed, std::string_view name);

  /// In [0, 1).
  double uniform();
  double uniform(double low, double high) { return low + (high - low) * uniform(); }
  /// With mean 0 and variance 1.
  double normal();
  /// A count with this mean.
  std::size_t poisson(double mean);
  bool chance(double probability) { return uniform() < probability; }

 private:
  std::array<std::uint64_t, 2> key_;
  std::uint64_t counter_ = 0;
  std::array<std::uint64_t, 4> block_{};
  std::size_t unused_ = 0;
  std::optional<double> spare_normal_;
};

}  // namespace fuseloop
