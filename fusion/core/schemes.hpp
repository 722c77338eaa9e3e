// The three fusion schemes of Pradalier and Colas (2003), over a finite set of opinions A.
// Products are sums of logarithms, so any number of experts may take part. A total veto, where no
// opinion is left, is std::nullopt. No expert at all, unequal sizes, and negative or non-finite
// weights throw std::invalid_argument.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

namespace fuseloop {

/// A probability for each opinion; they sum to 1.
using Distribution = std::vector<double>;
/// P(I = 1 | A, D) for each opinion; each lies in [0, 1].
using Consistency = std::vector<double>;

/// An expert that states an opinion for every reading it could get, all equally likely (eq. 8).
struct InverseModel {
  std::vector<Distribution> opinions;  ///< P(A | D = d) for each d.
  std::size_t reading = 0;             ///< The d that it did get.
};

/// Eq. 7. Each expert gives P(D = d | A), or P(A | D = d), which is proportional to it.
std::optional<Distribution> fuse_direct(std::span<const std::vector<double>> likelihoods);

/// Eq. 10. An empty prior stands for the uniform one.
std::optional<Distribution> fuse_inverse(std::span<const InverseModel> experts,
                                         std::span<const double> prior = {});

/// Eq. 13: the prior with which fuse_inverse is the product of the experts' opinions.
std::optional<Distribution> product_prior(std::span<const InverseModel> experts);

/// Eq. 16, with every I = 1.
std::optional<Distribution> fuse_with_diagnosis(std::span<const Consistency> experts);

/// Section IV.C: the consistency for which `consistent` is P1 = P(A | I = 1, D) and `inconsistent`
/// is P0 = P(A | I = 0, D). There is none unless some mixture of the two is uniform.
/// If both are uniform, the expert objects to nothing.
std::optional<Consistency> to_consistency(std::span<const double> consistent,
                                          std::span<const double> inconsistent);

/// Section IV.C, second note: P0 proportional to C - P1, for a `ceiling` C of at least max(P1).
/// The consistency of that pair is P1 / C, unless P1 is uniform.
Distribution inconsistent_opinion(std::span<const double> consistent, double ceiling);

}  // namespace fuseloop
