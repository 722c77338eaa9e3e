// Localisation by fusion with diagnosis (section V.B). It tracks with a few hypotheses, and keeps
// the odds that all of them are wrong. When the scans stop bearing the track out, a global search
// runs beside it, until the track recovers or a new pose is proven.
#pragma once

#include "fusion/localization/relocation.hpp"
#include "fusion/localization/scan_localizer.hpp"
#include "fusion/localization/sensor_calibration.hpp"

namespace fuseloop {

class DiagnosisLocalizer final : public ScanLocalizer {
 public:
  DiagnosisLocalizer(const Options& options, const Briefing& briefing);

  void publish(Signals& signals) const override;

 private:
  Fix update(const Travel& travel, const Evidence& raw_evidence) override;
  bool searching() const;
  void track(const Travel& travel, const Evidence& evidence);
  void relocate(const Travel& travel, const Evidence& evidence);
  Fix report(const Evidence& evidence);

  Hypotheses tracked_;
  Explanation explanation_;
  double doubt_;    // The log odds that the robot is somewhere else.
  double support_;  // A running mean of the scans' log evidence.
  SensorCalibration calibration_;
  std::optional<Relocation> relocation_;
  Pose sensor_;  // The estimate.
  double confidence_;
};

}  // namespace fuseloop
