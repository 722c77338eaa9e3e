#pragma once

#include <optional>
#include <string>

#include "fusion/core/random.hpp"
#include "fusion/core/sensors.hpp"
#include "sim/kernel/scheduler.hpp"

namespace fuseloop {

/// The timing that all sensors share: it samples at the sensor's own rate, loses some readings, and
/// delivers the rest after the latency.
template <typename Reading>
class SensorLink {
 public:
  SensorLink(Scheduler& scheduler, const SensorSpec& spec, std::uint64_t seed,
             const std::string& name, std::function<std::optional<Reading>()> sample,
             std::function<void(Reading)> deliver)
      : dropouts_(seed, name + ".dropout"),
        line_(scheduler, Phase::deliver, spec.latency,
              [this, deliver = std::move(deliver)](Reading reading) {
                ++delivered_;
                latest_ = reading;
                deliver(std::move(reading));
              }) {
    scheduler.add_at_rate(Phase::sample, spec.rate,
                          [this, dropout = spec.dropout, sample = std::move(sample)] {
                            std::optional<Reading> reading = sample();
                            if (!dropouts_.chance(dropout) && reading) {
                              line_.send(std::move(*reading));
                            }
                          });
  }

  std::int64_t delivered() const { return delivered_; }
  /// The last reading delivered; null before the first.
  const Reading* latest() const { return delivered_ > 0 ? &latest_ : nullptr; }

 private:
  RandomStream dropouts_;
  DelayLine<Reading> line_;
  std::int64_t delivered_ = 0;
  Reading latest_;
};

}  // namespace fuseloop
