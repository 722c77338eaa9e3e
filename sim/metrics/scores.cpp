#include "sim/metrics/scores.hpp"

#include <algorithm>
#include <cmath>

namespace fuseloop {

std::vector<Metric> EstimateScores::metrics() const {
  using enum Metric::Kind;
  return {
      {"position_rmse", real, "m", "The estimated position against the truth.", position_rmse},
      {"heading_rmse", real, "rad", "The estimated heading against the truth.", heading_rmse},
      {"final_position_error", real, "m", "The position error at the end.", final_position_error},
      {"nees", real, "", "The mean normalised squared error; near 3 if the covariance is honest.",
       nees},
      {"time_to_localize", real, "s",
       "From the start, or the last teleport, until the error stays under 0.5 m.",
       time_to_localize},
  };
}

std::vector<Metric> PursuitScores::metrics() const {
  using enum Metric::Kind;
  return {
      {"give_ups", count, "", "Times that belief ended a pursuit.", give_ups},
      {"target_reached", yes_or_no, "", "1 if it stopped at the true target.", target_reached},
      {"targets_abandoned", count, "", "Give-ups on the true target, while it was there.",
       targets_abandoned},
      {"time_wasted", real, "s", "Spent believing in a false target, or in one that had gone.",
       time_wasted},
  };
}

std::vector<Metric> Scores::metrics() const {
  using enum Metric::Kind;
  std::vector<Metric> all{
      {"collisions", count, "", "Contacts that began with anything solid.", collisions},
      {"collisions_moving", count, "", "Those among them that began while the robot moved.",
       collisions_moving},
      {"min_clearance", real, "m", "The smallest gap around the body, over every physics step.",
       min_clearance},
      {"distance", real, "m", "The length driven.", distance},
      {"goal_reached", yes_or_no, "", "1 if it truly carried out its mission.", goal_reached},
      {"time_to_goal", real, "s", "When it did.", time_to_goal},
      {"goal_distance", real, "m", "From the true pose to the goal, at the end.", goal_distance},
      {"waypoints_missed", count, "", "Left behind without a visit. The goal is not one of them.",
       waypoints_missed},
  };
  std::ranges::move(estimate.metrics(), std::back_inserter(all));
  all.push_back({"false_sighting_share", real, "", "False sightings over all sightings.",
                 false_sighting_share});
  std::ranges::move(pursuit.metrics(), std::back_inserter(all));
  return all;
}

std::optional<double> if_finite(double value) {
  return std::isfinite(value) ? std::optional(value) : std::nullopt;
}

}  // namespace fuseloop
