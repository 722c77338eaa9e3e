#pragma once

#include <cstdint>

namespace fuseloop {

struct Fault {
  enum class Kind : std::uint8_t { dead, stuck, biased, none };

  Kind kind = Kind::none;
  double bias = 0;
};

}  // namespace fuseloop
