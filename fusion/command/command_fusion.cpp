#include "fusion/command/command_fusion.hpp"

namespace fuseloop {

void CommandFusion::Options::describe(Fields& fields, const RobotSpec& robot) {
  fields.flag("memory", memory, "");
  desired.describe(fields, robot);
  sectors.describe(fields, robot);
}

CommandFusion::CommandFusion(const Options& options, const Briefing& briefing)
    : grid_(briefing.robot.car),
      reversible_speed_(briefing.robot.car.max_braking * briefing.robot.control_period() / 4) {
  add_expert(std::make_unique<DesiredExpert>(options.desired, briefing.robot));
  add_expert(std::make_unique<SectorExperts>(options.sectors, briefing.robot));
}

Command CommandFusion::choose(const Situation& situation, Command desired) {
  start_from_prior(situation.car.wheels.speed, desired.speed);
  for (const auto& expert : experts_) {
    expert->consider(situation, desired);
    expert->add_to(product_);
  }
  peak_ = find_peak(product_);
  if (!peak_) {
    return {0, situation.car.wheels.steering};  // Braking always remains.
  }
  return grants(desired, *peak_) ? desired : grid_.command(*peak_);
}

// Uniform over the commands on offer. The car stops before it changes direction, and goes no
// faster than the grid's next step above the wish, nor the other way.
void CommandFusion::start_from_prior(double speed, double desired_speed) {
  const std::size_t step_below = grid_.below({desired_speed, 0}).speed;
  const bool forwards = desired_speed > 0 && speed >= -reversible_speed_;
  const bool backwards = desired_speed < 0 && speed <= reversible_speed_;
  const std::size_t first = backwards ? step_below : kStandstill;
  const std::size_t last = forwards ? step_below + 1 : kStandstill;
  for (std::size_t row = 0; row < kSpeedCount; ++row) {
    product_[row].fill(first <= row && row <= last ? 0 : kVeto);
  }
}

// The wish passes unrounded where it lies beside the peak and no cell around it is vetoed.
bool CommandFusion::grants(Command desired, Cell peak) const {
  const Cell below = grid_.below(desired);
  const std::size_t last_row = desired.speed == 0 ? below.speed : below.speed + 1;
  bool beside_peak = false;
  for (std::size_t row = below.speed; row <= last_row; ++row) {
    for (const std::size_t column : {below.steering, below.steering + 1}) {
      if (product_[row][column] == kVeto) {
        return false;
      }
      beside_peak = beside_peak || peak == Cell{row, column};
    }
  }
  return beside_peak;
}

void CommandFusion::publish(Signals& signals) const {
  signals.add("avoidance.log_consistency", "",
              "The logarithm of the product at its peak: 0 if all experts agree, undefined if "
              "every command is vetoed.",
              [this] {
                return peak_ ? static_cast<double>(product_[peak_->speed][peak_->steering])
                             : kUndefined;
              });
  signals.grids.emplace_back([this] { return pictures(); });
  for (const auto& expert : experts_) {
    expert->publish(signals);
  }
}

std::vector<Grid> CommandFusion::pictures() const {
  std::vector<Grid> result;
  for (const auto& expert : experts_) {
    std::ranges::move(expert->pictures(grid_), std::back_inserter(result));
  }
  result.push_back(grid_.picture("opinion.product", product_));
  return result;
}

}  // namespace fuseloop
