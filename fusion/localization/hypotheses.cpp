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
    hypotheses_.push_back({group.sum.merged(), group.sum.weight(), group.leader->slip});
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
      moved.push_back({hypothesis.belief * motion, share * hypothesis.weight, slip});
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
  std::vector<Association> terms;
  std::vector<Hypothesis> posterior;
  for (const Hypothesis& hypothesis : hypotheses_) {
    const double log_prior = portable::log(hypothesis.weight);
    for (Association& term : associate(hypothesis.belief, evidence, map)) {
      term.log_weight += log_prior;
      posterior.push_back({term.belief, 0, hypothesis.slip});
      terms.push_back(std::move(term));
    }
  }

  const double best = std::ranges::max_element(terms, {}, &Association::log_weight)->log_weight;
  double total = 0;
  for (std::size_t index = 0; index < terms.size(); ++index) {
    posterior[index].weight = portable::exp(terms[index].log_weight - best);
    total += posterior[index].weight;
  }
  Explanation explanation{best + portable::log(total),
                          std::vector(evidence.observations.size(), 1.0)};
  for (std::size_t index = 0; index < terms.size(); ++index) {
    add_to(explanation, terms[index], posterior[index].weight / total);
  }
  return {Hypotheses(std::move(posterior)), std::move(explanation)};
}

Hypotheses::Summary Hypotheses::summary() const {
  const Pose& best = hypotheses_.front().belief.mean;
  BeliefSum near(best);
  BeliefSum whole(best);
  double slip_variance = 0;
  for (const auto& [belief, weight, slip] : hypotheses_) {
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
