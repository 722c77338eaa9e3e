// The product over sightings of eq. 25, near one Gaussian prior. Multiplied out, the product has a
// term for each way to tell which sighting is which landmark or an outlier, and each term times the
// prior is a Gaussian again. This keeps the terms that matter, landmark by landmark. It goes past
// the paper in two ways: a landmark gives at most one sighting, and one that is missed counts.
#pragma once

#include "fusion/localization/forecast.hpp"

namespace fuseloop {

struct Match {
  std::size_t observation = 0;
  /// The squared errors of range and bearing, each over its expected value.
  double range_surprise = 0;
  double bearing_surprise = 0;
};

/// A landmark that has been in view and not sighted, for some scans in a row. It is probably
/// hidden, so each further miss says less.
struct Absence {
  std::size_t landmark = 0;
  double scans = 0;
};

/// One term of the product.
struct Association {
  PoseBelief belief;
  double log_weight = 0;
  double visible = 0;  ///< How many landmarks it has in view.
  std::vector<Match> matches;
  std::vector<Absence> absences;
};

/// The weights add up to the likelihood of the scan, over that of its being all false. A term
/// is dropped as soon as it has less than `least_share` of the best one's weight.
std::vector<Association> associate(const PoseBelief& prior, std::span<const Absence> absences,
                                   const Evidence& evidence, const LandmarkMap& map,
                                   double least_share);

}  // namespace fuseloop
