#include "fusion/localization/hypotheses.hpp"

#include <Eigen/LU>

namespace fuseloop {
namespace {

constexpr std::size_t kMostHypotheses = 32;
constexpr double kLeastHypothesisShare = 1e-15;
/// How often the slip changes to a neighbouring level, in a second.
constexpr double kSlipChangeRate = 1e-3;
/// Lighter hypotheses try no other slips, and follow fewer associations. That keeps calm tracking
/// cheap.
constexpr double kHeavyWeight = 1e-3;
constexpr double kLeastTermOfHeavy = 1e-3;
constexpr double kLeastTermOfLight = 0.03;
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
  double by_strangers;  ///< What its parent's strangers add to its log weight.
};

/// The logarithm of the sum of the terms' weights, given the logarithm of each.
double log_sum(std::span<const Term> terms, auto log_weight) {
  const double best = log_weight(*std::ranges::max_element(terms, {}, log_weight));
  double sum = 0;
  for (const Term& term : terms) {
    sum += portable::exp(log_weight(term) - best);
  }
  return best + portable::log(sum);
}

/// The hypotheses' strangers are left expecting this scan.
std::vector<Term> terms_of(std::span<Hypothesis> hypotheses, const Evidence& evidence,
                           const LandmarkMap& map) {
  std::vector<Term> terms;
  for (Hypothesis& hypothesis : hypotheses) {
    Evidence own = evidence;
    const double by_strangers = hypothesis.recalled.strangers.expect(own);
    const double log_prior = portable::log(hypothesis.weight);
    const double least = hypothesis.weight >= kHeavyWeight ? kLeastTermOfHeavy : kLeastTermOfLight;
    for (Association& association :
         associate(hypothesis.belief, hypothesis.recalled.absences, own, map, least)) {
      association.log_weight += log_prior;
      terms.push_back({&hypothesis, std::move(association), by_strangers});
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
    hypotheses_.push_back(
        {group.sum.merged(), group.sum.weight(), group.leader->slip, group.leader->recalled});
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
      moved.push_back(
          {hypothesis.belief * motion,
           share * hypothesis.weight,
           slip,
           {hypothesis.recalled.strangers.moved(travel), hypothesis.recalled.absences}});
    };
    add(hypothesis.slip, 1);
    if (hypothesis.weight >= kHeavyWeight && hypothesis.slip > 0) {
      add(hypothesis.slip - 1, change);
    }
    if (hypothesis.weight >= kHeavyWeight && hypothesis.slip + 1 < kSlips.size()) {
      add(hypothesis.slip + 1, change);
    }
  }
  return Hypotheses(std::move(moved));
}

std::pair<Hypotheses, Explanation> Hypotheses::given(const Evidence& evidence,
                                                     const LandmarkMap& map) const {
  std::vector<Hypothesis> priors = hypotheses_;
  const std::vector<Term> terms = terms_of(priors, evidence, map);
  const std::vector<std::size_t> contested = matched_in_any(terms);
  const auto by_landmarks = [](const Term& term) { return term.association.log_weight; };
  const auto by_all = [&](const Term& term) { return by_landmarks(term) + term.by_strangers; };
  const double log_total = log_sum(terms, by_all);

  // Strangers decide between hypotheses, but are no sign that any of them is right.
  Explanation explanation{log_sum(terms, by_landmarks),
                          std::vector(evidence.observations.size(), 1.0)};
  std::vector<Hypothesis> posterior;
  posterior.reserve(terms.size());
  for (const Term& term : terms) {
    const auto& [parent, association, by_strangers] = term;
    const double weight = portable::exp(by_all(term) - log_total);
    posterior.push_back({association.belief,
                         weight,
                         parent->slip,
                         {parent->recalled.strangers.after(association, contested, evidence),
                          association.absences}});
    add_to(explanation, association, weight);
  }
  return {Hypotheses(std::move(posterior)), std::move(explanation)};
}

Hypotheses::Summary Hypotheses::summary(const Pose& expected) const {
  const auto incumbent = std::ranges::find_if(hypotheses_, [&](const Hypothesis& hypothesis) {
    return hypothesis.weight > hypotheses_.front().weight / 2 &&
           same_place(hypothesis.belief.mean, expected);
  });
  const Pose& chosen =
      (incumbent != hypotheses_.end() ? *incumbent : hypotheses_.front()).belief.mean;

  BeliefSum near(chosen);
  Eigen::Matrix3d far = Eigen::Matrix3d::Zero();
  double slip_variance = 0;
  for (const Hypothesis& hypothesis : hypotheses_) {
    if (same_place(hypothesis.belief.mean, chosen)) {
      near.add(hypothesis.belief, hypothesis.weight);
    } else {
      // Without correlations, since half a turn has no sign.
      far.diagonal() += hypothesis.weight * difference(hypothesis.belief.mean, chosen).cwiseAbs2();
    }
    slip_variance += hypothesis.weight * square(kSlips[hypothesis.slip]);
  }
  const auto [mean, covariance] = near.merged();
  return {{mean, covariance + far}, near.weight(), std::sqrt(slip_variance)};
}

bool same_place(const Pose& a, const Pose& b) {
  constexpr double kSamePosition = 0.5;
  constexpr double kSameHeading = 0.3;
  return norm(a.position - b.position) < kSamePosition &&
         std::abs(wrap_angle(a.heading - b.heading)) < kSameHeading;
}

}  // namespace fuseloop
