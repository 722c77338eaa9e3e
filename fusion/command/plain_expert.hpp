// The short way to write an expert: one function that judges one command. It is asked about every
// cell of the grid in every cycle, where the built-in experts work on whole rows.
#pragma once

#include "fusion/command/expert.hpp"
#include "fusion/core/briefing.hpp"

namespace fuseloop {

class PlainExpert : public Expert {
 public:
  /// Throws std::domain_error if a consistency is not between 0 and 1.
  void consider(const Situation& situation, const Wish& wish) final;
  void add_to(Opinion& sum) const final;
  std::vector<Grid> pictures(const CommandGrid& grid) const final;

 protected:
  /// The viewer and reports show the opinion under `name`.
  PlainExpert(std::string name, const Briefing& briefing)
      : name_(std::move(name)), grid_(briefing.robot.car) {}

  /// P(I = 1 | V, Phi): from 1 for no objection, down to 0 for a veto.
  virtual double consistency(Command command, const Situation& situation) const = 0;

 private:
  Opinion opinion_{};
  std::string name_;
  CommandGrid grid_;
};

}  // namespace fuseloop
