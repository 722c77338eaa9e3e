#pragma once

#include <cstddef>
#include <string>

namespace fuseloop {

/// As in "0.3 s", "45 s", "12 min" or "3.5 h".
std::string duration_text(double seconds);

/// A bar with the count and the time left, on one line.
std::string progress_text(std::size_t done, std::size_t total, double elapsed_seconds);

}  // namespace fuseloop
