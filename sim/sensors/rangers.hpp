// The simulated rangefinders: the exact nearest point in each sector, then noise, then faults.
#pragma once

#include "sim/sensors/fault.hpp"
#include "sim/sensors/sector_finder.hpp"
#include "sim/sensors/sensor.hpp"

namespace fuseloop {

class Rangers final : public Sensor<RangeScan> {
 public:
  Rangers(const RangerSpec& spec, const CarSpec& car, const SensorWiring& wiring);

  /// In one sector, counted from 0, or in all.
  void set_fault(std::optional<std::size_t> sector, Fault fault);
  void publish(Signals& signals) const;

 private:
  std::optional<RangeScan> sample() override;

  SectorFinder finder_;
  RangerSpec spec_;
  Transform robot_from_sensor_;
  bool sticks_out_;
  RandomStream noise_;
  std::vector<Fault> faults_;
  std::vector<double> last_ranges_;
};

}  // namespace fuseloop
