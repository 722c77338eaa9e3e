#include "sim/metrics/metrics.hpp"

namespace fuseloop {
namespace {

constexpr double kLocalizedError = 0.5;

}  // namespace

double Metrics::Series::add(const Frame& frame) {
  const double value = index ? frame.values[*index] : kUndefined;
  if (std::isfinite(value)) {
    ++count;
    sum += value;
    sum_of_squares += value * value;
    last = value;
  }
  return value;
}

std::optional<double> Metrics::Series::mean() const {
  return count > 0 ? std::optional(sum / static_cast<double>(count)) : std::nullopt;
}

std::optional<double> Metrics::Series::root_mean_square() const {
  return count > 0 ? std::optional(std::sqrt(sum_of_squares / static_cast<double>(count)))
                   : std::nullopt;
}

void Metrics::begin(std::span<const Signal> signals) {
  min_clearance_.index = find_signal(signals, "truth.min_clearance");
  distance_.index = find_signal(signals, "truth.distance");
  position_error_.index = find_signal(signals, "error.position");
  heading_error_.index = find_signal(signals, "error.heading");
  nees_.index = find_signal(signals, "error.nees");
  false_share_.index = find_signal(signals, "scan.false_share");
  give_ups_.index = find_signal(signals, "belief.give_ups");
  target_reached_.index = find_signal(signals, "target.reached");
  targets_abandoned_.index = find_signal(signals, "target.abandoned");
  time_wasted_.index = find_signal(signals, "target.time_wasted");
}

void Metrics::record_frame(const Frame& frame) {
  for (Series* series : {&min_clearance_, &distance_, &heading_error_, &nees_, &false_share_,
                         &give_ups_, &target_reached_, &targets_abandoned_, &time_wasted_}) {
    series->add(frame);
  }
  const double error = position_error_.add(frame);
  if (error >= kLocalizedError) {
    time_to_localize_.reset();
  } else if (error < kLocalizedError && !time_to_localize_) {
    time_to_localize_ = to_seconds(frame.time - last_teleport_);
  }
}

void Metrics::record_mark(const Mark& mark) {
  using enum Mark::Kind;
  collisions_ += mark.kind == collision || mark.kind == collision_moving ? 1 : 0;
  collisions_moving_ += mark.kind == collision_moving ? 1 : 0;
  if (mark.kind == goal) {
    time_to_goal_ = to_seconds(mark.time);
  } else if (mark.kind == teleport) {
    last_teleport_ = mark.time;
    time_to_localize_.reset();
  }
}

std::vector<Metric> Metrics::values() const {
  using enum Metric::Kind;
  const auto goal_reached = has_goal_ ? std::optional(time_to_goal_ ? 1.0 : 0.0) : std::nullopt;
  std::vector<Metric> metrics{
      {"collisions", count, "", "Contacts that began with anything solid.", collisions_},
      {"collisions_moving", count, "", "Those among them that began while the robot moved.",
       collisions_moving_},
      {"min_clearance", real, "m", "The smallest gap around the body, over every physics step.",
       min_clearance_.last},
      {"distance", real, "m", "The length driven.", distance_.last},
      {"goal_reached", yes_or_no, "", "1 if the true pose came within the goal's tolerance.",
       goal_reached},
      {"time_to_goal", real, "s", "When it did.", time_to_goal_},
  };
  const std::vector<Metric> perception{
      {"false_sighting_share", real, "", "False sightings over all sightings.", false_share_.last},
      {"give_ups", count, "", "Times that belief ended a pursuit.", give_ups_.last},
      {"target_reached", yes_or_no, "", "1 if it stopped at the true target.",
       target_reached_.last},
      {"targets_abandoned", count, "", "Give-ups on the true target, while it was there.",
       targets_abandoned_.last},
      {"time_wasted", real, "s", "Spent believing in a false target, or in one that had gone.",
       time_wasted_.last},
  };
  std::ranges::copy(estimate_values(), std::back_inserter(metrics));
  std::ranges::copy(perception, std::back_inserter(metrics));
  return metrics;
}

std::vector<Metric> Metrics::estimate_values() const {
  using enum Metric::Kind;
  return {
      {"position_rmse", real, "m", "The estimated position against the truth.",
       position_error_.root_mean_square()},
      {"heading_rmse", real, "rad", "The estimated heading against the truth.",
       heading_error_.root_mean_square()},
      {"final_position_error", real, "m", "The position error at the end.", position_error_.last},
      {"nees", real, "", "The mean normalised squared error; near 3 if the covariance is honest.",
       nees_.mean()},
      {"time_to_localize", real, "s",
       "From the start, or the last teleport, until the error stays under 0.5 m.",
       time_to_localize_},
  };
}

}  // namespace fuseloop
