#include "fusion/core/random.hpp"

#include <algorithm>
#include <utility>

#include <Random123/philox.h>
#include <xxhash.h>

#include "fusion/core/maths.hpp"

namespace fuseloop {

RandomStream::RandomStream(std::uint64_t seed, std::string_view name)
    : key_{seed, XXH3_64bits(name.data(), name.size())} {}

double RandomStream::uniform() {
  if (unused_ == 0) {
    const auto fresh = r123::Philox4x64()({{counter_++, 0, 0, 0}}, {{key_[0], key_[1]}});
    std::ranges::copy(fresh.v, block_.begin());
    unused_ = block_.size();
  }
  return static_cast<double>(block_[--unused_] >> 11) * 0x1p-53;
}

// The Box-Muller transform, which gives two at a time.
double RandomStream::normal() {
  if (spare_normal_) {
    const double spare = *spare_normal_;
    spare_normal_.reset();
    return spare;
  }
  const double radius = std::sqrt(-2 * portable::log(1 - uniform()));
  const auto [sine, cosine] = portable::sincos(uniform(-kPi, kPi));
  spare_normal_ = radius * sine;
  return radius * cosine;
}

// The arrivals of a process with exponential gaps.
std::size_t RandomStream::poisson(double mean) {
  std::size_t count = 0;
  for (double left = mean + portable::log(1 - uniform()); left > 0;
       left += portable::log(1 - uniform())) {
    ++count;
  }
  return count;
}

}  // namespace fuseloop
