// The textbook rival: an extended Kalman filter with gated nearest-neighbour association. The best
// pair goes first, each sighting and landmark is used once, and every pair must pass the gate again
// after the corrections before it. It has one hypothesis, so it cannot make a global fix.
#pragma once

#include "fusion/localization/scan_localizer.hpp"

namespace fuseloop {

class EkfLocalizer final : public ScanLocalizer {
 public:
  struct Options : ScanLocalizer::Options {
    double gate = 9.21;

    void describe(Fields& fields, const RobotSpec& robot);
  };

  EkfLocalizer(const Options& options, const Briefing& briefing)
      : ScanLocalizer(options, briefing), gate_(options.gate), belief_(first_belief()) {}

 private:
  struct Pairing {
    double squared_error;
    std::size_t observation;
    std::size_t landmark;

    friend auto operator<=>(const Pairing&, const Pairing&) = default;
  };

  Fix update(const Travel& travel, const Evidence& evidence) override;
  /// The nearest first.
  std::vector<Pairing> gated_pairings(const Evidence& evidence) const;

  double gate_;
  PoseBelief belief_;
};

}  // namespace fuseloop
