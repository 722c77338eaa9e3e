#include "fusion/command/command_fusion.hpp"

#include "fusion/command/mover_expert.hpp"

namespace fuseloop {

void CommandFusion::Options::describe(Fields& fields, const RobotAndExperts& robot) {
  desired.describe(fields, robot);
  sectors.describe(fields, robot);
  further_experts =
      robot.experts.choose_any(fields, "experts", "Further factors of the product.", robot);
}

CommandFusion::CommandFusion(const Options& options, const Briefing& briefing)
    : grid_(briefing.robot.car),
      reversible_speed_(briefing.robot.car.max_braking * briefing.robot.control_period() / 4),
      memory_expert_(briefing.robot) {
  add_expert(std::make_unique<DesiredExpert>(options.desired, briefing.robot));
  add_expert(std::make_unique<SectorExperts>(options.sectors, briefing.robot));
  add_expert(std::make_unique<MoverExpert>(briefing.robot));
  for (const Factory<Expert>& make : options.further_experts) {
    add_expert(make(briefing));
  }
}

Command CommandFusion::choose(const Situation& situation, const Wish& wish) {
  start_from_prior(situation.car.wheels.speed, wish.command.speed);
  for (const auto& expert : experts_) {
    expert->consider(situation, wish);
    expert->add_to(product_);
  }
  has_memory_ = situation.memory != nullptr;
  if (has_memory_) {
    memory_expert_.consider(situation, wish);
  }

  // The wish itself is tried first: in the open, that is the only question to the memory.
  peak_ = find_peak(product_);
  Command chosen = wish.command;
  if (!peak_ || !grants(chosen, *peak_) || (has_memory_ && !memory_expert_.allows(chosen))) {
    peak_ = find_allowed_peak();
    // Braking always remains, on the path that the last command was checked for.
    chosen = peak_ ? grid_.command(*peak_) : Command{0, last_steering_};
  }
  last_steering_ = chosen.steering;
  return chosen;
}

std::optional<Cell> CommandFusion::find_allowed_peak() {
  std::optional<Cell> peak = peak_;
  while (peak && has_memory_ && !memory_expert_.allows(grid_.command(*peak))) {
    memory_expert_.veto_alike(grid_, *peak, product_);
    peak = find_peak(product_);
  }
  return peak;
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
  Opinion product = product_;
  if (has_memory_) {
    const Opinion remembered = memory_expert_.opinion(grid_);
    result.push_back(grid_.picture("opinion.memory", remembered));
    add_opinion(product, remembered);
  }
  result.push_back(grid_.picture("opinion.product", product));
  return result;
}

}  // namespace fuseloop
