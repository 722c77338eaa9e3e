// A belief rule that keeps a running average of how well the object matches the target.
#pragma once

#include "fusion/belief/belief_rule.hpp"

namespace lab {

using namespace fuseloop;

class AverageRule final : public BeliefRule {
 public:
  struct Options {
    double weight = 0.1;
    double give_up = 0.3;

    void describe(Fields& fields, const RobotSpec& /*robot*/) {
      fields.real("weight", weight, unitless(0, 1), "The share that the newest frame has.");
      fields.real("give_up", give_up, unitless(0, 1), "The average at which it gives up.");
    }
  };

  AverageRule(const Options& options, const Briefing& /*briefing*/) : options_(options) {}

  void restart() override { average_ = kUndecided; }
  void update(Glimpse glimpse) override {
    average_ += options_.weight * (glimpse.match - average_);
  }
  double total() const override { return average_; }
  bool is_vacuous() const override { return average_ <= options_.give_up; }

 private:
  static constexpr double kUndecided = 0.5;

  Options options_;
  double average_ = kUndecided;
};

}  // namespace lab
