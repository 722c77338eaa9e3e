// A belief as a weighted sum of Gaussians. It splits where a scan can be read in several ways, and
// merges what has become alike. Each hypothesis also has a view on how much the odometry slips
// beyond its data sheet, so the scans decide that too.
#pragma once

#include "fusion/localization/strangers.hpp"

namespace fuseloop {

/// The slips that a hypothesis may assume, in metres and radians for each square root of a metre.
inline constexpr std::array<double, 4> kSlips{0, 0.03, 0.1, 0.3};

/// What a hypothesis has made of the last scans, so as not to count it again.
struct Recollection {
  Strangers strangers;
  std::vector<Absence> absences;
};

struct Hypothesis {
  PoseBelief belief;
  double weight = 1;
  std::size_t slip = 0;  ///< Its place in kSlips.
  Recollection recalled{};
};

/// What a scan looks like to the hypotheses, averaged by their weights after it.
struct Explanation {
  /// The likelihood of the scan, over that of its being all false.
  double log_evidence = 0;
  std::vector<double> outlier_probabilities;
  double visible = 0;
  double matched = 0;
  double range_surprise = 0;  ///< Summed over the matches.
  double bearing_surprise = 0;
};

class Hypotheses {
 public:
  struct Summary {
    /// Of those at the best place, widened by the distance to the others.
    PoseBelief belief;
    double share = 0;  ///< The weight of those at the best place.
    double slip = 0;
  };

  Hypotheses() = default;
  /// The weights need not add up to 1.
  explicit Hypotheses(std::vector<Hypothesis> hypotheses);
  /// Keeps them all as they are, for the next scan to judge. The weights must add up to 1.
  static Hypotheses unmerged(std::vector<Hypothesis> hypotheses) {
    Hypotheses result;
    result.hypotheses_ = std::move(hypotheses);
    return result;
  }

  /// The best comes first.
  std::span<const Hypothesis> all() const { return hypotheses_; }
  bool empty() const { return hypotheses_.empty(); }

  Hypotheses moved(const Travel& travel) const;
  /// The posterior. This and summary() need at least one hypothesis.
  std::pair<Hypotheses, Explanation> given(const Evidence& evidence, const LandmarkMap& map) const;
  /// Among places that are about as good, it stays with the one that was `expected`.
  Summary summary(const Pose& expected) const;

 private:
  std::vector<Hypothesis> hypotheses_;
};

/// Whether two estimates mean the same place.
bool same_place(const Pose& a, const Pose& b);

}  // namespace fuseloop
