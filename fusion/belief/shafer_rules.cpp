#include "fusion/belief/shafer_rules.hpp"

#include <utility>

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

void ShaferRule::restart() {
  total_ = support(kVacuous);
  is_new_ = true;
}

void ShaferRule::update(Glimpse glimpse) {
  // A new object has no past to weigh against its first glimpse.
  const double n = std::exchange(is_new_, false) ? 1 : glimpse.n;
  // Both functions admit the target, so they never conflict.
  total_ = combine(total_, support(glimpse.match), n).value_or(MassFunction{});
}

double ShaferRule::total() const { return total_.belief(kTheTarget); }

}  // namespace fuseloop
