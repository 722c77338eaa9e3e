#include "sim/experiment/worker_pool.hpp"

#include <thread>

#include <fmt/format.h>
#include <poll.h>
#include <sched.h>

#include "sim/experiment/interruption.hpp"

namespace fuseloop {
namespace {

constexpr int kPollMilliseconds = 100;

class WorkerPool {
 public:
  WorkerPool(const Workload& workload, const PoolOptions& options)
      : workload_(workload), options_(options), seats_(std::min(options.jobs, workload.size)) {}

  void run() {
    for (Seat& seat : seats_) {
      hand_out(seat);
    }
    while (collected_ < workload_.size) {
      const int signal = InterruptionWatch::signal();
      attend(signal == 0 ? kPollMilliseconds : 0);
      options_.on_progress(collected_, workload_.size);
      if (signal != 0) {
        throw Interrupted(
            signal, fmt::format("interrupted after {} of {} runs", collected_, workload_.size));
      }
    }
  }

 private:
  /// Has a worker for as long as there is work for it.
  struct Seat {
    std::unique_ptr<Worker> worker;
    RunOrder order;
    double age = 0;
  };

  void hand_out(Seat& seat) {
    if (started_ == workload_.size) {
      seat.worker.reset();
      return;
    }
    if (!seat.worker) {
      seat.worker = std::make_unique<Worker>(workload_.perform);
    }
    ++started_;
    seat.order = workload_.next();
    seat.age = 0;
    seat.worker->start(seat.order);
  }

  void attend(int milliseconds) {
    std::vector<pollfd> sockets;
    sockets.reserve(seats_.size());
    for (const Seat& seat : seats_) {
      sockets.push_back({seat.worker ? seat.worker->socket() : -1, POLLIN, 0});
    }
    poll(sockets.data(), sockets.size(), milliseconds);
    const double waited = lap();
    for (std::size_t i = 0; i < seats_.size(); ++i) {
      Seat& seat = seats_[i];
      seat.age += waited;
      if (sockets[i].revents != 0) {
        settle(seat, seat.worker->finish());
      } else if (seat.worker && seat.age > seat.order.time_limit) {
        settle(seat, RunRecord::of_lost_run(
                         "hung", fmt::format("not done after {:g} s; --timeout sets that limit",
                                             seat.order.time_limit)));
      }
    }
  }

  /// The seconds since the last call. A long gap means that all were suspended, and does not count.
  double lap() {
    const auto now = std::chrono::steady_clock::now();
    return std::min(to_seconds(now - std::exchange(last_lap_, now)), 2e-3 * kPollMilliseconds);
  }

  void settle(Seat& seat, RunRecord record) {
    if (record.lost()) {
      seat.worker.reset();
    }
    // The worker gets on with the next run while this one is stored.
    const RunOrder order = seat.order;
    hand_out(seat);
    workload_.collect(order, std::move(record));
    ++collected_;
  }

  const Workload& workload_;
  const PoolOptions& options_;
  InterruptionWatch watch_;
  std::vector<Seat> seats_;
  std::size_t started_ = 0;
  std::size_t collected_ = 0;
  std::chrono::steady_clock::time_point last_lap_ = std::chrono::steady_clock::now();
};

}  // namespace

std::size_t usable_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof(cores), &cores) == 0
             ? static_cast<std::size_t>(CPU_COUNT(&cores))
             : std::max(1U, std::thread::hardware_concurrency());
}

void run_in_workers(const Workload& workload, const PoolOptions& options) {
  WorkerPool(workload, options).run();
}

}  // namespace fuseloop
