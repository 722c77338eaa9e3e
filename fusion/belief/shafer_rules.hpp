// Belief over time with mass functions (Murphy, Hawkins and Schoppers, sections 3.1 and 4). A frame
// puts its match on "the target" and the rest on "unknown", since a mismatch may be an occlusion.
#pragma once

#include "fusion/belief/belief_rule.hpp"
#include "fusion/belief/mass_function.hpp"

namespace fuseloop {

class ShaferRule : public BeliefRule {
 public:
  struct Options {
    double give_up = 0.595;

    void describe(Fields& fields, const RobotSpec& robot);
  };

  ShaferRule(const Options& options, const Briefing& briefing);

  void restart() final;
  void update(Glimpse glimpse) final;
  double total() const final;
  bool is_vacuous() const final { return total() <= give_up_; }

 private:
  virtual std::optional<MassFunction> combine(const MassFunction& past, const MassFunction& current,
                                              double n) const = 0;

  double give_up_;
  MassFunction total_;
  bool is_new_ = false;
};

template <auto Combine>
class ShaferRuleBy final : public ShaferRule {
 public:
  using ShaferRule::ShaferRule;

 private:
  std::optional<MassFunction> combine(const MassFunction& past, const MassFunction& current,
                                      double n) const override {
    return Combine(past, current, n);
  }
};

inline std::optional<MassFunction> combine_without_n(const MassFunction& a, const MassFunction& b,
                                                     double /*n*/) {
  return combine_dempster(a, b);
}

using AdaptiveRule = ShaferRuleBy<combine_adaptive>;
using TermwiseRule = ShaferRuleBy<combine_termwise>;
using DempsterRule = ShaferRuleBy<combine_without_n>;

}  // namespace fuseloop
