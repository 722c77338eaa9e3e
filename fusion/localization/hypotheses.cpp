#include "fusion/localization/hypotheses.hpp"

#include <Eigen/LU>

namespace fuseloop {
namespace {

constexpr std::size_t kMostHypotheses = 32;
constexpr double kLeastHypothesisShare = 1e-12;
/// How often the slip changes to a neighbouring level, in a second.
constexpr double kSlipChangeRate = 1e-3;
/// Only hypotheses of this weight try other slips, which keeps calm tracking cheap.
constexpr double kLeastWeightToBranch = 1e-3;
/// Gaussians merge when their symmetric Kullback-Leibler divergence is less.
constexpr double kMergingDivergence = 2;

/// Hypotheses that are about to become one.
struct Group {
  const Hypothesis* leader;
  Eigen::Matrix3d precision;
  BeliefSum sum;

  bool suits(const Hypothesis& other, const Eigen::Matrix3d& other_precision) const {
    if (other.slip != leader->slip) {
      return false;
    }
    const Eigen::Vector3d offset = difference(other.belief.mean, leader->belief.mean);
    const double shapes = precision.cwiseProduct(other.belief.covariance).sum() +
                          other_precision.cwiseProduct(leader->belief.covariance).sum() - 6;
    return shapes + offset.dot((precision + other_precision) * offset) < 2 * kMergingDivergence;
  }
};

/// `hypotheses` must have the best first.
std::vector<Group> grouped(std::span<const Hypothesis> hypotheses) {
  std::vector<Group> groups;
  for (const Hypothesis& hypothesis : hypotheses) {
    if (hypothesis.weight < kLeastHypothesisShare * hypotheses.front().weight) {
      break;
    }
    const Eigen::Matrix3d precision = hypothesis.belief.covariance.inverse();
    const auto found = std::ranges::find_if(
        groups, [&](const Group& group) { return group.suits(hypothesis, precision); });
    if (found != groups.end()) {
      found->sum.add(hypothesis.belief, hypothesis.weight);
    } else if (groups.size() < kMostHypotheses) {
      groups.push_back({&hypothesis, precision, BeliefSum(hypothesis.belief.mean)});
      groups.back().sum.add(hypothesis.belief, hypothesis.weight);
    }
  }
  return groups;
}

struct Term {
  const Hypothesis* parent;
  Association association;
};

std::vector<Term> terms_of(std::span<const Hypothesis> hypotheses, const Evidence& evidence,
                           const LandmarkMap& map) {
  std::vector<Term> terms;
  std::optional<double> baseline;  // The best hypothesis' strangers count as given.
  for (const Hypothesis& hypothesis : hypotheses) {
    Evidence own = evidence;
    const double by_strangers = hypothesis.strangers.expect(own);
    baseline = baseline.value_or(by_strangers);
    const double log_prior = portable::log(hypothesis.weight) + by_strangers - *baseline;
    for (Association& association : associate(hypothesis.belief, hypothesis.absences, own, map)) {
      association.log_weight += log_prior;
      terms.push_back({&hypothesis, std::move(association)});
    }
  }
  return terms;
}

/// In rising order.
std::vector<std::size_t> matched_in_any(std::span<const Term> terms) {
  std::vector<std::size_t> matched;
  for (const Term& term : terms) {
    for (const Match& match : term.association.matches) {
      const auto place = std::ranges::lower_bound(matched, match.observation);
      if (place == matched.end() || *place != match.observation) {
        matched.insert(place, match.observation);
      }
    }
  }
  return matched;
}

void add_to(Explanation& explanation, const Association& association, double weight) {
  explanation.visible += weight * association.visible;
  for (const Match& match : association.matches) {
    double& outlier = explanation.outlier_probabilities[match.observation];
    outlier = std::max(outlier - weight, 0.0);
    explanation.matched += weight;
    explanation.range_surprise += weight * match.range_surprise;
    explanation.bearing_surprise += weight * match.bearing_surprise;
  }
}

}  // namespace

Hypotheses::Hypotheses(std::vector<Hypothesis> hypotheses) {
  std::ranges::stable_sort(hypotheses, std::greater{}, &Hypothesis::weight);
  double total = 0;
  for (const Group& group : grouped(hypotheses)) {
    hypotheses_.push_back({group.sum.merged(), group.sum.weight(), group.leader->slip, group.leader->strangers, group.leader->absences});
    total += group.sum.weight();
  }
  for (Hypothesis& hypothesis : hypotheses_) {
    hypothesis.weight /= total;
  }
  std::ranges::stable_sort(hypotheses_, std::greater{}, &Hypothesis::weight);
}

Hypotheses Hypotheses::moved(const Travel& travel) const {
  constexpr double kLikeliestChange = 0.1;
  const double change = std::min(kSlipChangeRate * travel.seconds, kLikeliestChange);
  std::vector<Hypothesis> moved;
  for (const Hypothesis& hypothesis : hypotheses_) {
    const auto add = [&](std::size_t slip, double share) {
      const PoseBelief motion{travel.motion.mean,
                              travel.motion.covariance + square(kSlips[slip]) * travel.slip};
      moved.push_back({hypothesis.belief * motion, share * hypothesis.weight, slip, hypothesis.strangers.moved(travel), hypothesis.absences});
    };
    add(hypothesis.slip, 1);
    if (hypothesis.weight >= kLeastWeightToBranch && hypothesis.slip > 0) {
      add(hypothesis.slip - 1, change);
    }
    if (hypothesis.weight >= kLeastWeightToBranch && hypothesis.slip + 1 < kSlips.size()) {
      add(hypothesis.slip + 1, change);
    }
  }
  return Hypotheses(std::move(moved));
}

std::pair<Hypotheses, Explanation> Hypotheses::given(const Evidence& evidence,
                                                     const LandmarkMap& map) const {
  const std::vector<Term> terms = terms_of(hypotheses_, evidence, map);
  const std::vector<std::size_t> contested = matched_in_any(terms);
  const auto log_weight = [](const Term& term) { return term.association.log_weight; };
  const double best = log_weight(*std::ranges::max_element(terms, {}, log_weight));

  std::vector<Hypothesis> posterior;
  posterior.reserve(terms.size());
  double total = 0;
  for (const auto& [parent, association] : terms) {
    posterior.push_back({association.belief, portable::exp(association.log_weight - best),
                         parent->slip, parent->strangers.after(association, contested, evidence), association.absences});
    total += posterior.back().weight;
  }
  Explanation explanation{best + portable::log(total),
                          std::vector(evidence.observations.size(), 1.0)};
  for (std::size_t index = 0; index < terms.size(); ++index) {
    add_to(explanation, terms[index].association, posterior[index].weight / total);
  }
  return {Hypotheses(std::move(posterior)), std::move(explanation)};
}

Hypotheses::Summary Hypotheses::summary() const {
  const Pose& best = hypotheses_.front().belief.mean;
  BeliefSum near(best);
  BeliefSum whole(best);
  double slip_variance = 0;
  for (const auto& [belief, weight, slip, strangers, absences] : hypotheses_) {
    whole.add(belief, weight);
    if (same_place(belief.mean, best)) {
      near.add(belief, weight);
    }
    slip_variance += weight * square(kSlips[slip]);
  }
  const Pose mean = near.merged().mean;
  return {{mean, whole.covariance_about(mean)}, near.weight(), std::sqrt(slip_variance)};
}

bool same_place(const Pose& a, const Pose& b) {
  constexpr double kSamePosition = 0.5;
  constexpr double kSameHeading = 0.3;
  return norm(a.position - b.position) < kSamePosition &&
         std::abs(wrap_angle(a.heading - b.heading)) < kSameHeading;
}

}  // namespace fuseloop
