// The simulated rangefinders: the exact nearest point in each sector, then noise, then faults.
#pragma once

#include "fusion/core/random.hpp"
#include "sim/robot/vehicle.hpp"
#include "sim/sensors/fault.hpp"
#include "sim/sensors/sector_finder.hpp"

namespace fuseloop {

class Rangers {
 public:
  Rangers(const RangerSpec& spec, const CarSpec& car, std::uint64_t seed);

  RangeScan sample(const World& world, const Vehicle& vehicle, Time now);
  /// In one sector, counted from 0, or in all.
  void set_fault(std::optional<std::size_t> sector, Fault fault);

 private:
  SectorFinder finder_;
  RangerSpec spec_;
  Transform robot_from_sensor_;
  bool sticks_out_;
  RandomStream noise_;
  std::vector<Fault> faults_;
  std::vector<double> last_ranges_;
};

}  // namespace fuseloop
