// The paper's consistency variable, asked the other way round: P(Ik = 1) for each sector, given how
// its readings agree with the remembered scan and the motion since. Two faults leave traces.
//
// Stuck: the range stays exactly the same, though motion and noise should have changed it.
// Biased: when an obstacle passes from one sector to the next, both must give it the same range.
// A disagreement counts against both, and an agreement for both, so blame gathers on the faulty
// one.
#pragma once

#include <optional>

#include "fusion/core/briefing.hpp"
#include "fusion/core/signals.hpp"
#include "fusion/core/situation.hpp"

namespace fuseloop {

class SensorHealth {
 public:
  /// Things that move no faster than `mover_speed` cast no suspicion on a sector.
  SensorHealth(const RobotSpec& robot, double mover_speed);

  void observe(const PlacedScan& placed);

  double consistency(std::size_t sector) const;
  bool is_faulty(std::size_t sector) const {
    return !sectors_[sector].dead && consistency(sector) < 0.5;
  }
  /// When the evidence against it began.
  Time suspect_since(std::size_t sector) const { return sectors_[sector].suspect_since; }

  void publish(Signals& signals) const;
  /// The detail of the event with which a sector is distrusted, or trusted again.
  static std::string change_text(std::size_t sector, bool trusted);

 private:
  struct Sector {
    double stuck_odds = 0;
    double biased_odds = 0;
    Time suspect_since{};
    bool dead = false;
  };
  /// An obstacle has passed between these two.
  struct Handover {
    std::size_t sector = 0;
    std::size_t partner = 0;
    double ratio = 1;  ///< How much likelier their ranges are if one of them is faulty.
  };

  void weigh_repeat(std::size_t sector, double range, const Pose& move);
  std::optional<Handover> find_handover(std::size_t sector, std::span<const double> ranges,
                                        const Pose& move, double elapsed) const;
  void weigh(const Handover& handover);

  RangerSpec rangers_;
  double mover_speed_;
  std::vector<Vec2> middles_;
  std::vector<Sector> sectors_;
  PlacedScan previous_;
};

}  // namespace fuseloop
