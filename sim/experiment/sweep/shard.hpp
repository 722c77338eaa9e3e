#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace fuseloop {

inline constexpr std::size_t kMostShards = 100'000;

/// One of the parts into which a sweep is split.
struct Shard {
  std::size_t number = 1;  ///< From 1.
  std::size_t count = 1;

  /// From "K/N". Throws InputError.
  static Shard parse(std::string_view text);
  /// The shard that has a run. `point` counts from 1 and `seed_index` from 0.
  static Shard of_run(std::size_t point, std::size_t seed_index, std::size_t points,
                      std::size_t count);

  std::string text() const;
};

}  // namespace fuseloop
