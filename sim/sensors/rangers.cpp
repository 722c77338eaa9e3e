#include "sim/sensors/rangers.hpp"

#include <fmt/format.h>

namespace fuseloop {

Rangers::Rangers(const RangerSpec& spec, const CarSpec& car, const SensorWiring& wiring)
    : Sensor("rangers", spec, wiring),
      finder_(spec),
      spec_(spec),
      robot_from_sensor_(spec.robot_from_sensor),
      sticks_out_(!car.footprint().contains(spec.robot_from_sensor.position)),
      noise_(wiring.seed, "rangers.noise"),
      faults_(spec.sectors) {}

std::optional<RangeScan> Rangers::sample() {
  const Transform world_from_sensor = Transform(vehicle().pose_at(now())) * robot_from_sensor_;
  std::vector<double> ranges = finder_.measure(world(), world_from_sensor, now());
  if ((sticks_out_ || vehicle().touching()) && world().solid_at(world_from_sensor.origin, now())) {
    std::ranges::fill(ranges, 0);
  }

  for (std::size_t sector = 0; sector < ranges.size(); ++sector) {
    // Always drawn, so that the noise of a reading does not depend on what came before.
    const double noise = spec_.noise * noise_.normal();
    const Fault& fault = faults_[sector];
    double& range = ranges[sector];
    if (range > 0 && range < spec_.max_range) {
      const double bias = fault.kind == Fault::Kind::biased ? fault.bias : 0;
      range = std::clamp(range + noise + bias, 0.0, spec_.max_range);
    }
    if (fault.kind == Fault::Kind::dead) {
      range = kUndefined;
    } else if (fault.kind == Fault::Kind::stuck && !last_ranges_.empty()) {
      range = last_ranges_[sector];
    }
  }
  last_ranges_ = ranges;
  return RangeScan{now(), std::move(ranges)};
}

void Rangers::set_fault(std::optional<std::size_t> sector, Fault fault) {
  if (sector) {
    faults_[*sector] = fault;
  } else {
    std::ranges::fill(faults_, fault);
  }
}

void Rangers::publish(Signals& signals) const {
  for (std::size_t sector = 0; sector < spec_.sectors; ++sector) {
    signals.add(
        fmt::format("rangers.range_{}", sector + 1), "m", "The last reading delivered.",
        [this, sector] { return latest() != nullptr ? latest()->ranges[sector] : kUndefined; });
  }
  signals.add("rangers.age", "s", "How long ago that reading was taken.", [this] {
    return latest() != nullptr ? to_seconds(now() - latest()->taken) : kUndefined;
  });
  publish_count(signals, "rangers");
}

}  // namespace fuseloop
