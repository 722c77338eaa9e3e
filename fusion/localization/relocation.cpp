#include "fusion/localization/relocation.hpp"

namespace fuseloop {
namespace {

constexpr std::size_t kRememberedScans = 2;
/// From a scan with more sightings, only those that were there before propose poses.
constexpr std::size_t kBusyScan = 24;
/// The odds stop here, so that a better candidate can still enter and overtake.
constexpr double kHighestLogOdds = 20;
constexpr double kPlausibleLogOdds = 12;
constexpr double kProvingLogOdds = 8;
/// Two sightings fit any two landmarks that are as far apart. The third is the first check.
constexpr int kFewestConfirmed = 3;
constexpr int kFewestAuditedScans = 3;
/// A new candidate does not rely on the odometry's data sheet.
constexpr std::size_t kFirstSlip = 1;

/// Of all poses from which a landmark can be seen.
double log_pose_volume(const LandmarkMap& map, double reach) {
  const Vec2 size = map.bounds().grown(reach / 2).size();
  const double around_each = static_cast<double>(map.points().size()) * kPi * square(reach);
  return portable::log(2 * kPi * std::min(size.x * size.y, around_each));
}

Evidence thinned(const Evidence& evidence, const std::vector<std::size_t>& recurrences) {
  Evidence thin = evidence;
  thin.observations.clear();
  for (std::size_t index = 0; index < recurrences.size(); ++index) {
    if (recurrences[index] > 0) {
      thin.observations.push_back(evidence.observations[index]);
    }
  }
  return thin.with_clutter(static_cast<double>(thin.observations.size()));
}

}  // namespace

void Relocation::update(const Travel& travel, const Evidence& evidence,
                        std::size_t most_landmarks) {
  sensor_ = sensor_ * travel.motion.mean;
  leader_ = leader_ * travel.motion.mean;
  candidates_ = candidates_.moved(travel);

  const std::vector<std::size_t> recurrences = count_recurrences(evidence);
  const bool busy = evidence.observations.size() > kBusyScan && !earlier_.empty();
  add_candidates(search_.propose(busy ? thinned(evidence, recurrences) : evidence, most_landmarks),
                 evidence);
  if (!candidates_.empty()) {
    std::tie(candidates_, explanation_) = candidates_.given(evidence, map_);
    log_odds_ = std::min(log_odds_ + explanation_.log_evidence, kHighestLogOdds);
    audit_leader(evidence, recurrences);
  }
  remember(evidence);
}

bool Relocation::proven(double doubt) const {
  return plausible_ && audit_ && audit_->scans() >= kFewestAuditedScans &&
         audit_->log_odds() + std::min(doubt, 0.0) >= kProvingLogOdds;
}

void Relocation::remember(const Evidence& evidence) {
  if (earlier_.size() == kRememberedScans) {
    earlier_.pop_front();
  }
  const Transform placement(sensor_);
  std::vector<Vec2>& points = earlier_.emplace_back();
  for (const Observation& observation : evidence.observations) {
    points.push_back(placement * observation.point());
  }
}

std::vector<std::size_t> Relocation::count_recurrences(const Evidence& evidence) const {
  // Three standard deviations of the difference of two sightings.
  constexpr double kSameThing = 18;
  const Transform placement(sensor_);
  std::vector<std::size_t> counts;
  for (Blob& blob : blobs_of(evidence)) {
    blob.sensor_from_blob = placement * blob.sensor_from_blob;
    const auto count = std::ranges::count_if(earlier_, [&](const std::vector<Vec2>& points) {
      return std::ranges::any_of(
          points, [&](Vec2 point) { return blob.squared_error(point) < kSameThing; });
    });
    counts.push_back(static_cast<std::size_t>(count));
  }
  return counts;
}

// A proposal gets the weight that an even prior over all poses has under it.
void Relocation::add_candidates(const std::vector<PoseBelief>& proposals,
                                const Evidence& evidence) {
  constexpr double kLowestLogOdds = -100;
  const double old_odds = portable::exp(std::max(log_odds_, kLowestLogOdds));
  std::vector<Hypothesis> all;
  // New candidates know of no strangers, so the old ones forget theirs. The audit allows for them.
  for (const Hypothesis& candidate : candidates_.all()) {
    all.push_back({candidate.belief, old_odds * candidate.weight, candidate.slip});
  }
  const double log_volume = log_pose_volume(map_, evidence.reach);
  for (const PoseBelief& proposal : proposals) {
    all.push_back({proposal, portable::exp(proposal.log_volume() - log_volume), kFirstSlip});
  }
  if (all.empty()) {
    return;
  }
  double odds = 0;
  for (const Hypothesis& hypothesis : all) {
    odds += hypothesis.weight;
  }
  for (Hypothesis& hypothesis : all) {
    hypothesis.weight /= odds;
  }
  log_odds_ = portable::log(odds);
  candidates_ = Hypotheses::unmerged(std::move(all));
}

void Relocation::audit_leader(const Evidence& evidence,
                              const std::vector<std::size_t>& recurrences) {
  const Pose leader = candidates_.summary(leader_).belief.mean;
  if (!audit_ || !same_place(leader, leader_)) {
    audit_.emplace(candidates_.all().front().belief.log_volume() -
                   log_pose_volume(map_, evidence.reach));
    plausible_ = false;
  }
  leader_ = leader;
  double strangers = 0;
  for (std::size_t index = 0; index < recurrences.size(); ++index) {
    const bool lasting = recurrences[index] == earlier_.size();
    strangers += lasting ? explanation_.outlier_probabilities[index] : 0;
  }
  audit_->add(leader_, evidence, strangers, map_);
  plausible_ =
      plausible_ || (log_odds_ >= kPlausibleLogOdds && audit_->confirmed() >= kFewestConfirmed);
}

}  // namespace fuseloop
