#include "render/text/progress.hpp"

#include <fmt/format.h>

namespace fuseloop {

std::string duration_text(double seconds) {
  if (seconds < 100) {
    return fmt::format("{:.{}f} s", seconds, seconds < 10 ? 1 : 0);
  }
  return seconds < 6000 ? fmt::format("{:.0f} min", seconds / 60)
                        : fmt::format("{:.1f} h", seconds / 3600);
}

std::string progress_text(std::size_t done, std::size_t total, double elapsed_seconds) {
  constexpr std::size_t kWidth = 30;
  std::string text = fmt::format("[{:<{}}] {} of {} runs", std::string(kWidth * done / total, '#'),
                                 kWidth, done, total);
  if (done > 0) {
    const double pace = elapsed_seconds / static_cast<double>(done);
    text += fmt::format(", {} left", duration_text(pace * static_cast<double>(total - done)));
  }
  return text;
}

}  // namespace fuseloop
