#include "fusion/belief/shafer_rules.hpp"

namespace fuseloop {
namespace {

constexpr Subset kTheTarget = 0b01;
constexpr Subset kUnknown = 0b11;
/// Where the adaptive rule decays to, which the paper takes as vacuous.
constexpr double kVacuous = 0.5;

MassFunction support(double mass) { return {{kTheTarget, mass}, {kUnknown, 1 - mass}}; }

}  // namespace

void ShaferRule::Options::describe(Fields& fields, const RobotSpec& /*robot*/) {
  fields.real("give_up", give_up, unitless(kVacuous, 1),
              "The total belief that counts as vacuous. It only ever approaches 0.5.");
}

ShaferRule::ShaferRule(const Options& options, const Briefing& /*briefing*/)
    : give_up_(options.give_up), total_(support(kVacuous)) {}

void ShaferRule::restart() { total_ = support(kVacuous); }

// Both functions admit the target, so they never conflict.
void ShaferRule::update(Glimpse glimpse) {
  total_ = combine(total_, support(glimpse.match), glimpse.n).value_or(MassFunction{});
}

double ShaferRule::total() const { return total_.belief(kTheTarget); }

}  // namespace fuseloop
