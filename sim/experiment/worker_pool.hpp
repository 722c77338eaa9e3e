// Hands runs to worker processes and gathers their records, in whatever order they finish.
#pragma once

#include "sim/experiment/worker.hpp"

namespace fuseloop {

inline constexpr std::size_t kMostJobs = 1000;

/// The processors that this process may use.
std::size_t usable_cores();

struct PoolOptions {
  std::size_t jobs = usable_cores();
  std::optional<double> timeout;  ///< Seconds of wall time for one run.
  std::function<void(std::size_t done, std::size_t total)> on_progress = [](auto, auto) {};

  /// Without a timeout, a run counts as hung once it is both slower than real time and a minute
  /// old.
  double time_limit(Time duration) const {
    return timeout.value_or(std::max(60.0, to_seconds(duration)));
  }
};

struct Workload {
  std::size_t size = 0;
  std::function<RunOrder()> next;  ///< Is called `size` times.
  Worker::Perform perform;
  std::function<void(const RunOrder&, RunRecord)> collect;
};

/// A run that crashes, hangs or throws is collected as lost. On a stop signal, this collects what
/// has finished and throws Interrupted. No worker outlives the call.
void run_in_workers(const Workload& workload, const PoolOptions& options);

}  // namespace fuseloop
