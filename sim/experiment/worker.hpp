// A forked process that does runs, one at a time. Box2D's worlds share globals, so threads would
// not do; and this way a crash takes only its own run along.
#pragma once

#include <sys/types.h>

#include "sim/experiment/run_record.hpp"

namespace fuseloop {

struct RunOrder {
  std::size_t group = 0;  ///< A point of a sweep, or a scenario of a test.
  std::uint64_t seed = 0;
  double time_limit = 0;  ///< In seconds of wall time.
  /// What a worker needs to know of the group, if it did not inherit that.
  std::shared_ptr<const std::string> text;
};

class Worker {
 public:
  /// Is called in the new process, which has a copy of all that this one had.
  using Perform = std::function<RunRecord(const RunOrder&)>;

  /// The process ends with this object, or with the calling process, however that dies.
  explicit Worker(const Perform& perform);
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker();

  void start(const RunOrder& order);
  /// Becomes readable when finish() would not wait.
  int socket() const { return socket_; }
  /// If the process died, the record of a lost run that says how.
  RunRecord finish();

 private:
  pid_t process_ = 0;
  int socket_ = -1;
  std::shared_ptr<const std::string> text_sent_;
};

}  // namespace fuseloop
