// Asks whether a pose is more than a coincidence. Scan after scan of the same few things would make
// any chance fit look certain, since things that are not on the map persist as landmarks do. So
// here each landmark counts once, however often it is seen, against the chance that some lasting
// thing stands where it should be.
#pragma once

#include <map>

#include "fusion/localization/sighting_model.hpp"

namespace fuseloop {

class Audit {
 public:
  /// `log_prior` is the share of all poses that this one stands for.
  explicit Audit(double log_prior) : log_prior_(log_prior) {}

  /// `strangers` is the number of lasting things in view that the pose does not explain.
  void add(const Pose& sensor, const Evidence& evidence, double strangers, const LandmarkMap& map);

  int scans() const { return scans_; }
  /// How many landmarks have been where they should be.
  int confirmed() const;
  double log_odds() const;

 private:
  struct Record {
    double log_weights = 0;
    double scans = 0;

    double mean() const { return log_weights / scans; }
  };

  double log_prior_;
  int scans_ = 0;
  std::map<std::size_t, Record> landmarks_;
};

}  // namespace fuseloop
