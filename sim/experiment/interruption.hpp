// Turns Ctrl-C, a hang-up or a scheduler's request to stop into an exception.
#pragma once

#include <array>
#include <csignal>
#include <stdexcept>

namespace fuseloop {

inline constexpr std::array kStopSignals{SIGINT, SIGTERM, SIGHUP};

struct Interrupted : std::runtime_error {
  Interrupted(int number, const std::string& message) : runtime_error(message), signal(number) {}
  int signal;
};

/// Catches the stop signals while it lives, except those that are ignored, as under nohup.
class InterruptionWatch {
 public:
  InterruptionWatch();
  InterruptionWatch(const InterruptionWatch&) = delete;
  InterruptionWatch& operator=(const InterruptionWatch&) = delete;
  ~InterruptionWatch();

  /// The signal that has come, or 0.
  static int signal();

 private:
  std::array<void (*)(int), kStopSignals.size()> previous_{};
};

}  // namespace fuseloop
