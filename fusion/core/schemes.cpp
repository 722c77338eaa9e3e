#include "fusion/core/schemes.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <stdexcept>

#include "fusion/core/maths.hpp"

namespace fuseloop {
namespace {

/// Probabilities that differ by less than this share of the uniform one count as equal.
constexpr double kMixtureTolerance = 1e-7;

void require_weights(std::span<const double> weights, std::size_t size) {
  if (weights.empty() || weights.size() != size) {
    throw std::invalid_argument("every expert must weigh the same opinions, at least one");
  }
  if (!std::ranges::all_of(weights, [](double w) { return w >= 0 && w < kInfinity; })) {
    throw std::invalid_argument("the weight of an opinion must be finite and not negative");
  }
}

Distribution scaled_to_unit_sum(std::vector<double> weights) {
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  for (double& weight : weights) {
    weight /= total;
  }
  return weights;
}

class OpinionProduct {
 public:
  void multiply(std::span<const double> weights) {
    if (logarithms_.empty()) {
      logarithms_.resize(weights.size());
    }
    require_weights(weights, logarithms_.size());
    for (std::size_t a = 0; a < weights.size(); ++a) {
      logarithms_[a] += portable::log(weights[a]);
    }
  }

  std::optional<Distribution> normalised() const {
    if (logarithms_.empty()) {
      throw std::invalid_argument("fusion needs at least one expert");
    }
    const double peak = std::ranges::max(logarithms_);
    if (peak == -kInfinity) {
      return std::nullopt;
    }
    std::vector<double> weights(logarithms_.size());
    std::ranges::transform(logarithms_, weights.begin(),
                           [peak](double logarithm) { return portable::exp(logarithm - peak); });
    return scaled_to_unit_sum(std::move(weights));
  }

 private:
  std::vector<double> logarithms_;
};

/// Proportional to P(A), the expert's opinion before any reading.
std::vector<double> summed_over_readings(const InverseModel& expert) {
  if (expert.reading >= expert.opinions.size()) {
    throw std::invalid_argument("an inverse model needs an opinion for its reading");
  }
  std::vector<double> sums(expert.opinions.front().size());
  for (const Distribution& opinion : expert.opinions) {
    require_weights(opinion, sums.size());
    std::ranges::transform(sums, opinion, sums.begin(), std::plus{});
  }
  return sums;
}

/// P(D = d | A), by Bayes' rule. An opinion that the expert never holds is vetoed.
std::vector<double> likelihood_of_reading(const InverseModel& expert) {
  std::vector<double> likelihood = summed_over_readings(expert);
  std::ranges::transform(expert.opinions[expert.reading], likelihood, likelihood.begin(),
                         [](double part, double whole) { return whole > 0 ? part / whole : 0; });
  return likelihood;
}

/// P(I = 1 | D): the share w for which w P1 + (1 - w) P0 is nearest to uniform.
/// The paper solves for it at each opinion, which is singular where P0 = P1. It is the same at all
/// of them, so least squares gives those points their limit.
double consistent_share(std::span<const double> p1, std::span<const double> p0, double uniform) {
  double projection = 0;
  double spread = 0;
  for (std::size_t a = 0; a < p1.size(); ++a) {
    projection += (uniform - p0[a]) * (p1[a] - p0[a]);
    spread += square(p1[a] - p0[a]);
  }
  const bool determined = spread > square(kMixtureTolerance * uniform);
  return determined ? std::clamp(projection / spread, 0.0, 1.0) : 1.0;
}

}  // namespace

std::optional<Distribution> fuse_direct(std::span<const std::vector<double>> likelihoods) {
  OpinionProduct product;
  for (const std::vector<double>& likelihood : likelihoods) {
    product.multiply(likelihood);
  }
  return product.normalised();
}

std::optional<Distribution> fuse_inverse(std::span<const InverseModel> experts,
                                         std::span<const double> prior) {
  OpinionProduct product;
  if (!prior.empty()) {
    product.multiply(prior);
  }
  for (const InverseModel& expert : experts) {
    product.multiply(likelihood_of_reading(expert));
  }
  return product.normalised();
}

std::optional<Distribution> product_prior(std::span<const InverseModel> experts) {
  OpinionProduct product;
  for (const InverseModel& expert : experts) {
    product.multiply(summed_over_readings(expert));
  }
  return product.normalised();
}

std::optional<Distribution> fuse_with_diagnosis(std::span<const Consistency> experts) {
  // A consistency is the likelihood of I = 1 (eq. 19).
  return fuse_direct(experts);
}

std::optional<Consistency> to_consistency(std::span<const double> consistent,
                                          std::span<const double> inconsistent) {
  require_weights(consistent, inconsistent.size());
  require_weights(inconsistent, consistent.size());
  const double uniform = 1 / static_cast<double>(consistent.size());
  const double share = consistent_share(consistent, inconsistent, uniform);
  Consistency consistency(consistent.size());
  for (std::size_t a = 0; a < consistent.size(); ++a) {
    const double mixture = share * consistent[a] + (1 - share) * inconsistent[a];
    if (std::abs(mixture - uniform) > kMixtureTolerance * uniform) {
      return std::nullopt;
    }
    consistency[a] = share * consistent[a] / mixture;
  }
  return consistency;
}

Distribution inconsistent_opinion(std::span<const double> consistent, double ceiling) {
  require_weights(consistent, consistent.size());
  const auto [lowest, highest] = std::ranges::minmax(consistent);
  if (!std::isfinite(ceiling) || ceiling < highest) {
    throw std::invalid_argument("the ceiling must be finite and at least the largest probability");
  }
  std::vector<double> weights(consistent.size(), 1.0);
  // For a uniform P1, C - P1 may vanish everywhere; its limit is uniform.
  if (highest - lowest > kMixtureTolerance * highest) {
    std::ranges::transform(consistent, weights.begin(),
                           [ceiling](double probability) { return 1 - probability / ceiling; });
  }
  return scaled_to_unit_sum(std::move(weights));
}

}  // namespace fuseloop
