#include "fusion/belief/bernoulli_rule.hpp"

namespace fuseloop {

void BernoulliRule::Options::describe(Fields& fields, const RobotSpec& /*robot*/) {
  fields.real("give_up", give_up, unitless(0, 1),
              "The probability at which it gives up. A new object starts at 0.5.");
  fields.real("survival", survival, unitless(0.5, 1),
              "The probability that the target is still there a frame later.");
  fields.real("detection", detection, unitless(0.001, 0.999),
              "The probability of detecting it in a frame. Low, because misses come in runs.");
  fields.real("true_match", true_match, unitless(0, 1),
              "The mean match of the target in full view.");
  fields.real("match_spread", match_spread, unitless(0.001, 1), "That match's standard deviation.");
  fields.real("partial_share", partial_share, unitless(0, 1),
              "The share of detections in which it is partly hidden, and any match is as likely.");
}

// The match of anything else is uniform on [0, 1].
double BernoulliRule::likelihood_ratio(double match) const {
  const double spread = options_.match_spread;
  const double in_full_view = portable::exp(-square((match - options_.true_match) / spread) / 2) /
                              (spread * std::sqrt(2 * kPi));
  return options_.partial_share + (1 - options_.partial_share) * in_full_view;
}

void BernoulliRule::update(Glimpse glimpse) {
  const double predicted = options_.survival * existence_;
  const double ratio = glimpse.match > 0 ? likelihood_ratio(glimpse.match) : 0;
  const double delta = options_.detection * (1 - ratio);
  existence_ = (1 - delta) * predicted / (1 - delta * predicted);
}

}  // namespace fuseloop
