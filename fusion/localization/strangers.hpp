// Things that are not on the map, but that could be taken for landmarks. Were each scan weighed
// afresh, a parked robot that fits some landmark would earn a wrong pose more weight with every
// scan. So a hypothesis remembers the sightings that it called outliers and a rival did not, and
// expects them again: from then on they cost it no more than a landmark would.
#pragma once

#include "fusion/localization/association.hpp"

namespace fuseloop {

class Strangers {
 public:
  bool empty() const { return strangers_.empty(); }

  Strangers moved(const Travel& travel) const;
  /// Raises the clutter density of the sightings that they explain. Returns the logarithm of what
  /// that does to the weight of "all sightings are false".
  double expect(Evidence& evidence) const;
  /// Those of one association. `contested` lists the sightings that any association has matched.
  Strangers after(const Association& association, std::span<const std::size_t> contested,
                  const Evidence& evidence) const;

 private:
  struct Stranger {
    Vec2 point;  ///< In the sensor's frame.
    double age = 0;

    /// Its weight as the cause of a sighting.
    double weight(const Observation& observation, double detection) const;
  };

  std::vector<Stranger> strangers_;  // The newest last.
};

}  // namespace fuseloop
