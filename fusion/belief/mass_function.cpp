#include "fusion/belief/mass_function.hpp"

#include <algorithm>
#include <bit>

#include "fusion/core/maths.hpp"

namespace fuseloop {
namespace {

/// The sum of the masses, each times weight(its subset).
double weighted_mass(const MassFunction& function, auto weight) {
  double sum = 0;
  for (const auto& [subset, mass] : function.foci()) {
    sum += mass * weight(subset);
  }
  return sum;
}

/// The conjunctive combination, which leaves the conflict on the empty set.
MassFunction intersect(const MassFunction& a, const MassFunction& b) {
  MassFunction result;
  for (const auto& first : a.foci()) {
    for (const auto& second : b.foci()) {
      result.add(first.subset & second.subset, first.mass * second.mass);
    }
  }
  return result;
}

MassFunction raised(const MassFunction& function, double n) {
  MassFunction result;
  for (const auto& [subset, mass] : function.foci()) {
    result.add(subset, portable::pow(mass, n));
  }
  return result;
}

std::optional<MassFunction> without_conflict(const MassFunction& function) {
  const double total = function.plausibility(~Subset{0});
  if (total == 0) {
    return std::nullopt;
  }
  MassFunction result;
  for (const auto& [subset, mass] : function.foci()) {
    result.add(subset, subset == 0 ? 0 : mass / total);
  }
  return result;
}

}  // namespace

MassFunction::MassFunction(std::initializer_list<Focus> foci) {
  for (const auto& [subset, mass] : foci) {
    add(subset, mass);
  }
}

void MassFunction::add(Subset subset, double mass) {
  if (const auto found = std::ranges::find(foci_, subset, &Focus::subset); found != foci_.end()) {
    found->mass += mass;
  } else if (mass > 0) {
    foci_.push_back({subset, mass});
  }
}

double MassFunction::mass(Subset subset) const {
  return weighted_mass(*this, [=](Subset focus) { return focus == subset ? 1 : 0; });
}

double MassFunction::belief(Subset subset) const {
  return weighted_mass(*this, [=](Subset focus) { return (focus & ~subset) == 0 ? 1 : 0; });
}

double MassFunction::plausibility(Subset subset) const {
  return weighted_mass(*this, [=](Subset focus) { return (focus & subset) != 0 ? 1 : 0; });
}

double MassFunction::pignistic(Subset subset) const {
  return weighted_mass(*this, [=](Subset focus) {
    return static_cast<double>(std::popcount(focus & subset)) / std::popcount(focus);
  });
}

double conflict(const MassFunction& a, const MassFunction& b) { return intersect(a, b).mass(0); }

std::optional<MassFunction> combine_dempster(const MassFunction& a, const MassFunction& b) {
  return without_conflict(intersect(a, b));
}

std::optional<MassFunction> combine_adaptive(const MassFunction& a, const MassFunction& b,
                                             double n) {
  return without_conflict(raised(intersect(a, b), n));
}

std::optional<MassFunction> combine_termwise(const MassFunction& a, const MassFunction& b,
                                             double n) {
  return combine_dempster(raised(a, n), raised(b, n));
}

}  // namespace fuseloop
