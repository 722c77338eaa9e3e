// The paper's consistency variable, asked the other way round: P(Ik = 1) for each sector, given how
// its readings agree with the previous scan and the motion since. Two faults leave traces.
//
// Stuck: the range stays exactly the same, though motion and noise should have changed it.
// Biased: when an obstacle passes from one sector to the next, both must give it the same range.
// A disagreement counts against both, and an agreement for both, so blame gathers on the faulty
// one.
#pragma once

#include "fusion/core/briefing.hpp"
#include "fusion/core/signals.hpp"
#include "fusion/core/situation.hpp"

namespace fuseloop {

class SectorDiagnosis {
 public:
  explicit SectorDiagnosis(const RobotSpec& robot);

  void observe(const PlacedScan& placed);

  double consistency(std::size_t sector) const;
  bool is_faulty(std::size_t sector) const {
    return sectors_[sector].stuck_odds + sectors_[sector].biased_odds > 1;
  }
  /// When the evidence against it began.
  Time suspect_since(std::size_t sector) const { return sectors_[sector].suspect_since; }

  void publish(Signals& signals) const;

 private:
  struct Sector {
    double stuck_odds = 0;
    double biased_odds = 0;
    Time suspect_since{};
    bool dead = false;
  };

  void weigh_repeat(std::size_t sector, double range, const Pose& move);
  void weigh_handover(std::size_t sector, std::span<const double> ranges, const Pose& move,
                      double elapsed);
  std::optional<std::size_t> neighbour(std::size_t sector, int side) const;

  RangerSpec rangers_;
  std::vector<Vec2> edges_;
  std::vector<Sector> sectors_;
  PlacedScan previous_;
};

}  // namespace fuseloop
