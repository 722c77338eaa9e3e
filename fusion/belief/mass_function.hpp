// Dempster-Shafer mass functions on a frame of up to 32 elements, and rules that combine them.
// The adaptive rule's equation is lost from the paper's text; both readings here are reconstructed.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <vector>

namespace fuseloop {

/// Bit i stands for element i of the frame.
using Subset = std::uint32_t;

class MassFunction {
 public:
  struct Focus {
    Subset subset = 0;
    double mass = 0;
  };

  MassFunction() = default;
  MassFunction(std::initializer_list<Focus> foci);

  /// Adds to the subset's mass. A mass of zero makes no focus.
  void add(Subset subset, double mass);
  std::span<const Focus> foci() const { return foci_; }

  double mass(Subset subset) const;
  /// The mass that supports the subset.
  double belief(Subset subset) const;
  /// The mass that does not contradict it.
  double plausibility(Subset subset) const;
  /// Its probability if each mass is shared evenly among its elements (Smets).
  double pignistic(Subset subset) const;

 private:
  std::vector<Focus> foci_;
};

/// The mass that the two put on subsets which exclude each other.
double conflict(const MassFunction& a, const MassFunction& b);

// Each rule gives nothing where the conflict is total. At n = 1 all three are the same.

std::optional<MassFunction> combine_dempster(const MassFunction& a, const MassFunction& b);
/// Dempster's rule, then every mass raised to n and renormalised.
std::optional<MassFunction> combine_adaptive(const MassFunction& a, const MassFunction& b,
                                             double n);
/// Dempster's rule with every product of two masses raised to n.
std::optional<MassFunction> combine_termwise(const MassFunction& a, const MassFunction& b,
                                             double n);

}  // namespace fuseloop
