#include "sim/experiment/interruption.hpp"

namespace fuseloop {
namespace {

volatile std::sig_atomic_t caught_signal = 0;

}  // namespace

InterruptionWatch::InterruptionWatch() {
  caught_signal = 0;
  for (std::size_t i = 0; i < kStopSignals.size(); ++i) {
    previous_[i] = std::signal(kStopSignals[i], [](int number) { caught_signal = number; });
    if (previous_[i] == SIG_IGN) {
      std::signal(kStopSignals[i], SIG_IGN);
    }
  }
}

InterruptionWatch::~InterruptionWatch() {
  for (std::size_t i = 0; i < kStopSignals.size(); ++i) {
    std::signal(kStopSignals[i], previous_[i]);
  }
}

int InterruptionWatch::signal() { return caught_signal; }

}  // namespace fuseloop
