// The dynamic window approach of Fox, Burgard and Thrun, for a car. Among the commands that the
// actuators can reach within the window, and that can stop short of every sector's arc, it takes
// the best weighted sum of heading, clearance and speed. It has the same readings, footprint,
// margin and allowance for latency as the sector experts, and the same planner to guide it.
#pragma once

#include "fusion/command/avoidance.hpp"
#include "fusion/command/sector_table.hpp"

namespace fuseloop {

class DynamicWindow final : public Avoidance {
 public:
  struct Options {
    double margin = 0;
    double window = 0.25;
    double look_ahead = 0;
    double heading_weight = 2;
    double clearance_weight = 1;
    double speed_weight = 1;

    void describe(Fields& fields, const RobotSpec& robot);
  };

  DynamicWindow(const Options& options, const Briefing& briefing);

  Command choose(const Situation& situation, const Wish& wish) override;

 private:
  double free_travel(const RangeScan& scan, bool forwards, std::size_t steering) const;
  double fastest_admissible(double free) const;

  Options options_;
  RobotSpec robot_;
  CommandGrid grid_;
  std::shared_ptr<const SectorTable> table_;
};

}  // namespace fuseloop
