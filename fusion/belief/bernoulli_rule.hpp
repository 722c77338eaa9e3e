// The rival: the existence probability of a Bernoulli filter (Ristic, Vo, Vo and Farina, 2013),
// with the match as its measurement. It needs the models that the paper set out to avoid. In
// return a poor match counts against the object, and a miss costs the same at any speed.
#pragma once

#include "fusion/belief/belief_rule.hpp"

namespace fuseloop {

class BernoulliRule final : public BeliefRule {
 public:
  struct Options {
    double give_up = 0.3;
    double survival = 0.999;
    double detection = 0.22;
    double true_match = 0.87;
    double match_spread = 0.06;
    double partial_share = 0.3;

    void describe(Fields& fields, const RobotSpec& robot);
  };

  BernoulliRule(const Options& options, const Briefing& /*briefing*/) : options_(options) {}

  void restart() override { existence_ = kAtBirth; }
  void update(Glimpse glimpse) override;
  double total() const override { return existence_; }
  bool is_vacuous() const override { return existence_ <= options_.give_up; }

 private:
  static constexpr double kAtBirth = 0.5;

  double likelihood_ratio(double match) const;

  Options options_;
  double existence_ = kAtBirth;
};

}  // namespace fuseloop
