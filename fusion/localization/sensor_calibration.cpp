#include "fusion/localization/sensor_calibration.hpp"

namespace fuseloop {

Evidence SensorCalibration::with_learnt_noise(Evidence evidence) const {
  for (Observation& observation : evidence.observations) {
    observation.range_variance *= range_variance_.value;
    observation.bearing_variance *= bearing_variance_.value;
  }
  return evidence;
}

Evidence SensorCalibration::with_learnt_detection(Evidence evidence) const {
  constexpr double kLeastDetection = 0.05;
  evidence.detection = std::min(evidence.detection, std::max(detection_.value, kLeastDetection));
  return evidence;
}

void SensorCalibration::learn(const Explanation& explanation) {
  const auto learn_noise = [&](Ratio& variance, double surprise) {
    constexpr double kLargestFactor = 100;
    variance.add(variance.value * surprise, explanation.matched);
    variance.value = std::clamp(variance.value, 1.0, kLargestFactor);
  };
  learn_noise(range_variance_, explanation.range_surprise);
  learn_noise(bearing_variance_, explanation.bearing_surprise);
  detection_.add(explanation.matched, explanation.visible);
}

void SensorCalibration::Ratio::add(double sum, double samples) {
  constexpr double kMemory = 500;
  value = (value * count + sum) / (count + samples);
  count = std::min(count + samples, kMemory);
}

}  // namespace fuseloop
