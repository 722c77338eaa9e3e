#include "sim/engine/comparison.hpp"

namespace fuseloop {
namespace {

void declare_pose(Signals& signals, const std::string& group, const Pose& pose) {
  signals.add(group + ".x", "m", "The middle of the rear axle.", [&] { return pose.position.x; });
  signals.add(group + ".y", "m", "The middle of the rear axle.", [&] { return pose.position.y; });
  signals.add(group + ".heading", "rad", "From -pi to pi.", [&] { return pose.heading; });
}

}  // namespace

void Comparison::declare_truth(Signals& signals) const { declare_pose(signals, "truth", truth); }

void Comparison::declare_estimate(Signals& signals) const {
  declare_pose(signals, "estimate", estimate);
  const std::array<std::pair<std::string, std::string_view>, 3> sigmas{
      {{"x", "m"}, {"y", "m"}, {"heading", "rad"}}};
  for (std::size_t i = 0; i < sigmas.size(); ++i) {
    signals.add("estimate.sigma_" + sigmas[i].first, sigmas[i].second,
                "The standard deviation that the localiser claims.",
                [this, i] { return std::sqrt(covariance[4 * i]); });
  }

  signals.add("error.position", "m", "From the estimate to the truth.",
              [this] { return norm(estimate.position - truth.position); });
  signals.add("error.heading", "rad", "The estimate less the truth.",
              [this] { return wrap_angle(estimate.heading - truth.heading); });
  signals.add("error.nees", "", "The squared error in units of its covariance.",
              [this] { return normalised_squared_error(estimate, truth, covariance); });
}

}  // namespace fuseloop
