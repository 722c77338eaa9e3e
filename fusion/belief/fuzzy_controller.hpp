// The Mamdani controller for n (Murphy, Hawkins and Schoppers, section 3.2): min for "and" and for
// implication, max to aggregate, and the centroid. The default table follows the paper's prose;
// the sets and the hedges are reconstructed.
#pragma once

#include "fusion/core/fields.hpp"

namespace fuseloop {

/// A fuzzy set that rises from `start` to `full`, and falls from `fading` to `end`.
struct Trapezoid {
  double start = 0;
  double full = 0;
  double fading = 0;
  double end = 0;

  double membership(double value) const;
};

class FuzzyController {
 public:
  /// Faster counts as this, in m/s.
  static constexpr double kFastest = 50;

  enum class Outlook : std::uint8_t {
    pessimistic,
    neutral,
    optimistic,
    generally_pessimistic,
    generally_neutral,
    generally_optimistic,
    very_pessimistic,
    very_neutral,
    very_optimistic,
  };

  struct Options {
    /// GOOD and POOR.
    std::array<Trapezoid, 2> localization{{{0, 0, 0.3, 0.8}, {0.3, 0.8, 1, 1}}};
    /// DEGRADING, SAME and IMPROVING.
    std::array<Trapezoid, 3> viewpoint{{{-kFastest, -kFastest, -0.5, -0.25},
                                        {-0.5, -0.25, 0.25, 0.5},
                                        {0.25, 0.5, kFastest, kFastest}}};
    /// PESSIMISTIC, NEUTRAL and OPTIMISTIC.
    std::array<Trapezoid, 3> n{{{0, 0, 0, 0.5}, {0.25, 0.5, 0.5, 0.75}, {0.5, 1, 1, 1}}};
    double generally = 0.5;
    double very = 2;
    /// A row for each set of LOCALIZATION.
    std::array<Outlook, 6> table{
        Outlook::optimistic, Outlook::generally_optimistic,  Outlook::pessimistic,
        Outlook::neutral,    Outlook::generally_pessimistic, Outlook::neutral};

    void describe(Fields& fields);
  };

  explicit FuzzyController(const Options& options);

  /// From the tracking error, as a share of the field of view, and the speed towards the object.
  /// Neutral, 0.5, where no rule fires.
  double n(double tracking_error, double closing_speed) const;

 private:
  static constexpr std::size_t kResolution = 200;
  /// A set of n, sampled at the middles of equal steps.
  using Samples = std::array<double, kResolution>;

  static double n_at(std::size_t sample) {
    return (static_cast<double>(sample) + 0.5) / kResolution;
  }

  Options options_;
  std::array<Samples, 6> consequents_{};
};

}  // namespace fuseloop
