#include "sim/experiment/sweep/shard.hpp"

#include <charconv>

#include <fmt/format.h>

#include "sim/config/input_error.hpp"

namespace fuseloop {

Shard Shard::parse(std::string_view text) {
  const auto whole_number = [](std::string_view digits) {
    std::size_t value = 0;
    return std::from_chars(digits.begin(), digits.end(), value).ptr == digits.end() ? value : 0;
  };
  const std::size_t slash = text.find('/');
  const Shard shard{whole_number(text.substr(0, slash)), whole_number(text.substr(slash + 1))};
  if (slash == std::string_view::npos || shard.number < 1 || shard.number > shard.count ||
      shard.count > kMostShards) {
    throw InputError(
        fmt::format("--shard {:.60}: must be K/N, with 1 <= K <= N <= {}", text, kMostShards));
  }
  return shard;
}

// Runs are dealt out seed by seed, so more seeds move none. The points rotate with each seed, so
// that no shard gets all the runs of a slow one.
Shard Shard::of_run(std::size_t point, std::size_t seed_index, std::size_t points,
                    std::size_t count) {
  return {(seed_index * points + (point - 1 + seed_index) % points) % count + 1, count};
}

std::string Shard::text() const { return fmt::format("{}/{}", number, count); }

}  // namespace fuseloop
