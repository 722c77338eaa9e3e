#pragma once

#include "fusion/core/random.hpp"
#include "fusion/core/readings.hpp"
#include "fusion/core/signals.hpp"
#include "sim/kernel/scheduler.hpp"
#include "sim/robot/vehicle.hpp"

namespace fuseloop {

/// What a sensor is wired to. All must outlive it.
struct SensorWiring {
  Scheduler& scheduler;
  const World& world;
  const Vehicle& vehicle;
  ReadingListener& listener;
  std::uint64_t seed;
};

/// The timing that all sensors share: each samples at its own rate, loses some readings, and
/// delivers the rest after its latency.
template <typename Reading>
class Sensor {
 public:
  Sensor(const Sensor&) = delete;
  Sensor& operator=(const Sensor&) = delete;
  virtual ~Sensor() = default;

 protected:
  /// `name` keys the random stream of its dropouts.
  Sensor(const std::string& name, const SensorSpec& spec, const SensorWiring& wiring)
      : wiring_(wiring),
        dropouts_(wiring.seed, name + ".dropout"),
        line_(wiring.scheduler, Phase::deliver, spec.latency, [this](Reading reading) {
          ++delivered_;
          latest_ = std::move(reading);
          wiring_.listener.observe(latest_);
        }) {
    wiring.scheduler.add_at_rate(Phase::sample, spec.rate, [this, dropout = spec.dropout] {
      std::optional<Reading> reading = sample();
      if (!dropouts_.chance(dropout) && reading) {
        line_.send(std::move(*reading));
      }
    });
  }

  /// Reads the world as it is now. None if the sensor gives nothing.
  virtual std::optional<Reading> sample() = 0;

  Time now() const { return wiring_.scheduler.now(); }
  const World& world() const { return wiring_.world; }
  const Vehicle& vehicle() const { return wiring_.vehicle; }
  /// The last reading delivered; null before the first.
  const Reading* latest() const { return delivered_ > 0 ? &latest_ : nullptr; }
  void publish_count(Signals& signals, const std::string& group) const {
    signals.add(group + ".readings", "", "How many have been delivered.",
                [this] { return static_cast<double>(delivered_); });
  }

 private:
  SensorWiring wiring_;
  RandomStream dropouts_;
  DelayLine<Reading> line_;
  std::int64_t delivered_ = 0;
  Reading latest_;
};

}  // namespace fuseloop
