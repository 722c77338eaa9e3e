// Elementary obstacle avoidance (the paper's Fig. 4; the form is reconstructed), one expert a
// sector. The obstacle may be anywhere on the sector's arc. A command that cannot stop short of
// the arc has a consistency of exactly zero, so that no wish can outvote it. Above that, the
// consistency rises to 1 as the room left reaches `headway` seconds of driving.
#pragma once

#include <memory>

#include "fusion/command/expert.hpp"
#include "fusion/command/sector_table.hpp"
#include "fusion/core/briefing.hpp"

namespace fuseloop {

class SectorExperts final : public Expert {
 public:
  struct Options {
    double margin = 0;
    double headway = 0;
    double softness = 0;

    friend bool operator==(const Options&, const Options&) = default;

    void describe(Fields& fields, const RobotSpec& robot);
  };

  SectorExperts(const Options& options, const RobotSpec& robot);

  void consider(const Situation& situation, const Wish& wish) override;
  void add_to(Opinion& sum) const override;
  std::vector<Grid> pictures(const CommandGrid& grid) const override;

  /// One sector's opinion, from the last call to consider().
  Opinion opinion(std::size_t sector) const;

 private:
  void measure_room(Command wheels, double travelled);

  Options options_;
  RobotSpec robot_;
  CommandGrid grid_;
  std::shared_ptr<const SectorTable> table_;
  RoomNeeded room_;
  std::vector<FreeTravel> limits_;
};

}  // namespace fuseloop
