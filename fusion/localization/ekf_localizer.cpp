#include "fusion/localization/ekf_localizer.hpp"

#include "fusion/localization/forecast.hpp"

namespace fuseloop {

void EkfLocalizer::Options::describe(Fields& fields, const RobotSpec& robot) {
  ScanLocalizer::Options::describe(fields, robot);
  fields.real("gate", gate, unitless(0.1, 1000),
              "The largest squared Mahalanobis distance of a match. 9.21 passes 99% of true ones.");
}

ScanLocalizer::Fix EkfLocalizer::update(const Travel& travel, const Evidence& evidence) {
  belief_ = belief_ * travel.motion;
  std::vector<double> outliers(evidence.observations.size(), 1);
  std::vector<std::size_t> used;
  for (const auto& [squared_error, observation, landmark] : gated_pairings(evidence)) {
    if (outliers[observation] == 0 || std::ranges::find(used, landmark) != used.end()) {
      continue;
    }
    const Forecast forecast(belief_, map().points()[landmark]);
    if (const auto innovation = forecast.compare(evidence.observations[observation], gate_)) {
      belief_ = forecast.corrected(belief_, *innovation);
      outliers[observation] = 0;
      used.push_back(landmark);
    }
  }
  return {belief_, std::move(outliers)};
}

std::vector<EkfLocalizer::Pairing> EkfLocalizer::gated_pairings(const Evidence& evidence) const {
  std::vector<Pairing> pairings;
  for (const std::size_t landmark : landmarks_near(belief_, evidence, map())) {
    const Forecast forecast(belief_, map().points()[landmark]);
    for (std::size_t index = 0; index < evidence.observations.size(); ++index) {
      if (const auto innovation = forecast.compare(evidence.observations[index], gate_)) {
        pairings.push_back({innovation->squared_error, index, landmark});
      }
    }
  }
  std::ranges::sort(pairings);
  return pairings;
}

}  // namespace fuseloop
