// Command fusion with diagnosis (the paper's section V.A): the product of the experts' opinions,
// eq. 16. It takes the peak, not the mean, because the mean of "left or right" is the obstacle.
#pragma once

#include <memory>

#include "fusion/command/avoidance.hpp"
#include "fusion/command/desired_expert.hpp"
#include "fusion/command/memory_expert.hpp"
#include "fusion/command/sector_experts.hpp"

namespace fuseloop {

class CommandFusion : public Avoidance {
 public:
  struct Options {
    DesiredExpert::Options desired;
    SectorExperts::Options sectors;
    std::vector<Factory<Expert>> further_experts;

    void describe(Fields& fields, const RobotAndExperts& robot);
  };

  CommandFusion(const Options& options, const Briefing& briefing);

  Command choose(const Situation& situation, const Wish& wish) override;
  void publish(Signals& signals) const override;

 protected:
  void add_expert(std::unique_ptr<Expert> expert) { experts_.push_back(std::move(expert)); }

 private:
  void start_from_prior(double speed, double desired_speed);
  std::optional<Cell> find_allowed_peak();
  bool grants(Command desired, Cell peak) const;
  std::vector<Grid> pictures() const;

  Opinion product_{};
  CommandGrid grid_;
  double reversible_speed_;
  std::vector<std::unique_ptr<Expert>> experts_;
  MemoryExpert memory_expert_;
  bool has_memory_ = false;
  std::optional<Cell> peak_;
  double last_steering_ = 0;
};

}  // namespace fuseloop
