#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace fuseloop {

/// One figure for a whole run.
struct Metric {
  enum class Kind : std::uint8_t { real, count, yes_or_no };

  std::string name;
  Kind kind = Kind::real;
  std::string unit;
  std::string doc;
  std::optional<double> value;
};

}  // namespace fuseloop
