#include "fusion/localization/diagnosis_localizer.hpp"

namespace fuseloop {
namespace {

/// The log odds of being carried off between two scans.
constexpr double kLeastDoubt = -14;
constexpr double kSearchingDoubt = kLeastDoubt + 0.5;
/// What is left of the doubt after each scan: a hidden landmark is missed again and again, and that
/// is not fresh evidence.
constexpr double kDoubtMemory = 0.8;
/// A track whose scans have lately earned less may rest on one chance fit, so it gets rivals.
constexpr double kFirmSupport = 5;
constexpr double kSupportGain = 0.2;
/// The doubt stops here, so that a track which was only blinded soon recovers.
constexpr double kGreatestDoubt = 14;
/// A scan that fits worse is taken to show no landmarks, and does not move the track.
constexpr double kWorstUsableEvidence = -5;

/// The expected squared error of `pose` if the robot may be anywhere on the map.
Eigen::Matrix3d covariance_when_lost(const Pose& pose, const LandmarkMap& map, double reach) {
  const Box area = map.bounds().joined(pose.position).grown(reach);
  const Vec2 offset = area.centre() - pose.position;
  return Eigen::Vector3d(square(area.size().x) / 12 + square(offset.x),
                         square(area.size().y) / 12 + square(offset.y), square(kPi) / 3)
      .asDiagonal();
}

}  // namespace

DiagnosisLocalizer::DiagnosisLocalizer(const Options& options, const Briefing& briefing)
    : ScanLocalizer(options, briefing),
      tracked_(briefing.guess_sigma == kUnknownStart ? Hypotheses()
                                                     : Hypotheses({{first_belief()}})),
      doubt_(tracked_.empty() ? kGreatestDoubt : kLeastDoubt),
      support_(2 * kFirmSupport),
      sensor_(first_belief().mean),
      confidence_(tracked_.empty() ? 0 : 1) {}

ScanLocalizer::Fix DiagnosisLocalizer::update(const Travel& travel, const Evidence& raw_evidence) {
  const Evidence evidence = calibration_.with_learnt_noise(raw_evidence);
  sensor_ = sensor_ * travel.motion.mean;
  if (!tracked_.empty()) {
    track(travel, calibration_.with_learnt_detection(evidence));
  }
  if (searching()) {
    relocate(travel, evidence);
  } else {
    relocation_.reset();
  }
  return report(evidence);
}

bool DiagnosisLocalizer::searching() const {
  return doubt_ > kSearchingDoubt || support_ < kFirmSupport;
}

void DiagnosisLocalizer::track(const Travel& travel, const Evidence& evidence) {
  tracked_ = tracked_.moved(travel);
  auto [posterior, explanation] = tracked_.given(evidence, map());
  if (doubt_ < 0) {
    calibration_.learn(explanation);
  }
  support_ += kSupportGain * (explanation.log_evidence - support_);
  // A track that has been refuted only coasts, or it would go looking for chance fits.
  const double memory = doubt_ < 0 ? kDoubtMemory : 1;
  const double carried = memory * portable::log(1 + portable::exp(doubt_ - kLeastDoubt));
  doubt_ = std::min(kLeastDoubt + carried - explanation.log_evidence, kGreatestDoubt);
  if (doubt_ < 0 && explanation.log_evidence > kWorstUsableEvidence) {
    tracked_ = std::move(posterior);
  }
  explanation_ = std::move(explanation);
}

void DiagnosisLocalizer::relocate(const Travel& travel, const Evidence& evidence) {
  Relocation& relocation = relocation_ ? *relocation_ : relocation_.emplace(map(), evidence.fov);
  // A track that is merely not borne out does not warrant a sweep of a large map.
  constexpr std::size_t kGlance = 64;
  relocation.update(travel, evidence, doubt_ < 0 ? kGlance : map().points().size());
  if (relocation.proven(std::max(doubt_, kLeastDoubt)) &&
      (doubt_ > 0 || !same_place(relocation.leader(), sensor_))) {
    tracked_ = relocation.candidates();
    explanation_ = relocation.explanation();
    doubt_ = kLeastDoubt;
    support_ = 2 * kFirmSupport;
    calibration_ = {};
    relocation_.reset();
  }
}

ScanLocalizer::Fix DiagnosisLocalizer::report(const Evidence& evidence) {
  const bool by_candidate = relocation_ && doubt_ > 0 && !relocation_->candidates().empty() &&
                            (tracked_.empty() || relocation_->plausible());
  const Hypotheses& hypotheses = by_candidate ? relocation_->candidates() : tracked_;
  Fix fix{{sensor_}, std::vector(evidence.observations.size(), 1.0)};
  const double lost = 1 / (1 + portable::exp(-doubt_));
  confidence_ = 0;
  if (!hypotheses.empty()) {
    const auto [belief, share, slip] = hypotheses.summary(sensor_);
    const Explanation& explanation = by_candidate ? relocation_->explanation() : explanation_;
    fix = {belief, explanation.outlier_probabilities, slip};
    confidence_ = share * (1 - lost);
  }
  if (doubt_ > kSearchingDoubt) {
    fix.belief.covariance += lost * covariance_when_lost(fix.belief.mean, map(), evidence.reach);
  }
  sensor_ = fix.belief.mean;
  return fix;
}

void DiagnosisLocalizer::publish(Signals& signals) const {
  ScanLocalizer::publish(signals);
  signals.add("localizer.confidence", "", "The probability that the estimate is the right place.",
              [this] { return confidence_; });
  signals.add("localizer.searching", "", "1 while the global search runs.",
              [this] { return searching() ? 1.0 : 0.0; });
  signals.add("localizer.hypotheses", "", "How many poses it carries.", [this] {
    return static_cast<double>(tracked_.all().size() +
                               (relocation_ ? relocation_->candidates().all().size() : 0));
  });
}

}  // namespace fuseloop
