// The standard metrics. Every run has them all, in one order, with or without a value.
#pragma once

#include <vector>

#include "fusion/core/metric.hpp"

namespace fuseloop {

struct EstimateScores {
  std::optional<double> position_rmse;
  std::optional<double> heading_rmse;
  std::optional<double> final_position_error;
  std::optional<double> nees;
  std::optional<double> time_to_localize;

  std::vector<Metric> metrics() const;
};

struct PursuitScores {
  std::optional<double> give_ups;
  std::optional<double> target_reached;
  std::optional<double> targets_abandoned;
  std::optional<double> time_wasted;

  std::vector<Metric> metrics() const;
};

struct Scores {
  std::optional<double> collisions;
  std::optional<double> collisions_moving;
  std::optional<double> min_clearance;
  std::optional<double> distance;
  std::optional<double> goal_reached;
  std::optional<double> time_to_goal;
  std::optional<double> goal_distance;
  std::optional<double> waypoints_missed;
  EstimateScores estimate;
  std::optional<double> false_sighting_share;
  PursuitScores pursuit;

  std::vector<Metric> metrics() const;
};

/// None unless `value` is finite.
std::optional<double> if_finite(double value);

}  // namespace fuseloop
