// Learns, while tracking, where a sensor is worse than its data sheet: in noise, and in how many
// landmarks it misses. It never takes the sensor for better.
#pragma once

#include "fusion/localization/hypotheses.hpp"

namespace fuseloop {

class SensorCalibration {
 public:
  Evidence with_learnt_noise(Evidence evidence) const;
  Evidence with_learnt_detection(Evidence evidence) const;
  /// `explanation` must be of evidence with the learnt noise.
  void learn(const Explanation& explanation);

 private:
  /// A running ratio that starts at 1, learns fast at first and then slowly forgets.
  struct Ratio {
    double value = 1;
    double count = 10;

    void add(double sum, double samples);
  };

  Ratio range_variance_;
  Ratio bearing_variance_;
  Ratio detection_;
};

}  // namespace fuseloop
