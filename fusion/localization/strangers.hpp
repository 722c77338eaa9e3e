// Things that are not on the map, but that could be taken for landmarks. Were each scan weighed
// afresh, a parked robot that fits some landmark would earn a wrong pose more weight with every
// scan. So a hypothesis remembers the sightings that it called outliers and a rival did not, and
// expects them again: from then on they earn it nearly as much as a landmark would.
#pragma once

#include "fusion/localization/association.hpp"

namespace fuseloop {

class Strangers {
 public:
  Strangers moved(const Travel& travel) const;
  /// Raises the clutter density of the sightings that they explain. Returns the logarithm of what
  /// that does to the weight of "all sightings are false".
  double expect(Evidence& evidence);
  /// Those of one association, once they have been expected. `contested` lists the sightings that
  /// any association has matched.
  Strangers after(const Association& association, std::span<const std::size_t> contested,
                  const Evidence& evidence) const;

 private:
  struct Stranger {
    Sighting place;  ///< From where the sensor is now.
    double age = 0;

    /// As the cause of a sighting, per metre and radian.
    double density(const Observation& observation) const;
  };

  std::vector<Stranger> strangers_;  // The newest last.
  std::vector<std::size_t> sighted_again_;
};

}  // namespace fuseloop
