#pragma once

#include <vector>

#include "fusion/command/command_grid.hpp"
#include "fusion/core/situation.hpp"

namespace fuseloop {

/// One factor, or a family of factors, of the product in eq. 16.
class Expert {
 public:
  virtual ~Expert() = default;

  /// Called once a cycle, before the others.
  virtual void consider(const Situation& situation, const Wish& wish) = 0;
  /// Adds the logarithm of its consistency with each command: from 0 down to kVeto.
  virtual void add_to(Opinion& sum) const = 0;
  /// Each factor on its own, for drawing.
  virtual std::vector<Grid> pictures(const CommandGrid& grid) const = 0;
  virtual void publish(Signals& /*signals*/) const {}

 protected:
  Grid picture(const CommandGrid& grid, std::string name) const {
    Opinion alone{};
    add_to(alone);
    return grid.picture(std::move(name), alone);
  }
};

}  // namespace fuseloop
