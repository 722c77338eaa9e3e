// The discrete-event kernel. Events run in the total order (time, phase, source, sequence), where
// sources count in the order of their creation. It knows nothing of robots.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <vector>

#include "fusion/core/time.hpp"

namespace fuseloop {

/// The order of things within one instant.
enum class Phase : std::uint8_t { physics, script, sample, deliver, control, actuate, publish };

class Scheduler {
 public:
  using Handler = std::function<void()>;
  enum class SourceId : std::uint32_t {};

  /// Handlers may schedule events, but not add sources.
  SourceId add_source(Phase phase, Handler handler);
  /// Runs the source's handler once more, at a time that is not in the past.
  void schedule(SourceId source, Time time);
  /// Runs `handler` at every multiple of `period` nanoseconds from the `first` on. Each is rounded
  /// on its own, so no error builds up.
  void add_periodic(Phase phase, double period, Handler handler, std::int64_t first = 0);
  void add_at_rate(Phase phase, double rate, Handler handler) {
    add_periodic(phase, 1e9 / rate, std::move(handler));
  }
  /// When a source of this rate has its tick of this number, counted from 0.
  static Time tick_at_rate(std::int64_t number, double rate) { return tick(number, 1e9 / rate); }

  /// Runs the next event, unless it comes after `phase` of `limit`. Returns whether it did.
  bool run_next(Time limit, Phase phase = Phase::publish);

  Time now() const { return now_; }
  /// Moves the clock on to an instant before the next event.
  void idle_until(Time time) { now_ = time; }

 private:
  struct Source {
    Phase phase;
    Handler handler;
    double period = 0;
    std::int64_t ticks = 0;
  };
  /// Events of one source and time are alike, so the sequence needs no field: see DelayLine.
  struct Event {
    Time time;
    std::uint64_t phase_and_source;

    friend bool operator>(const Event& a, const Event& b) {
      return a.time != b.time ? a.time > b.time : a.phase_and_source > b.phase_and_source;
    }
  };

  static Time tick(std::int64_t number, double period) {
    return Time{std::llrint(static_cast<double>(number) * period)};
  }
  void schedule_tick(SourceId id);

  std::vector<Source> sources_;
  std::vector<Event> heap_;
  Time now_{};
};

/// Hands each message to its receiver after a fixed latency, in the order of sending.
template <typename Message>
class DelayLine {
 public:
  DelayLine(Scheduler& scheduler, Phase phase, Time latency, std::function<void(Message)> receiver)
      : scheduler_(scheduler),
        latency_(latency),
        source_(scheduler.add_source(phase, [this, receive = std::move(receiver)] {
          receive(std::move(in_flight_.front()));
          in_flight_.pop_front();
        })) {}
  DelayLine(const DelayLine&) = delete;
  DelayLine& operator=(const DelayLine&) = delete;

  void send(Message message) {
    in_flight_.push_back(std::move(message));
    scheduler_.schedule(source_, scheduler_.now() + latency_);
  }

 private:
  Scheduler& scheduler_;
  Time latency_;
  Scheduler::SourceId source_;
  std::deque<Message> in_flight_;
};

}  // namespace fuseloop
