#include "sim/metrics/estimate_judge.hpp"

namespace fuseloop {
namespace {

constexpr double kLocalizedError = 0.5;

void declare_pose(Signals& signals, const std::string& group, const Pose& pose) {
  signals.add(group + ".x", "m", "The middle of the rear axle.", [&] { return pose.position.x; });
  signals.add(group + ".y", "m", "The middle of the rear axle.", [&] { return pose.position.y; });
  signals.add(group + ".heading", "rad", "From -pi to pi.", [&] { return pose.heading; });
}

}  // namespace

void EstimateJudge::Series::add(double value) {
  now = value;
  if (std::isfinite(value)) {
    last_finite = value;
    ++count;
    sum += value;
    sum_of_squares += value * value;
  }
}

void EstimateJudge::compare(Time now, const Pose& truth, const Pose& estimate,
                            const PoseCovariance& covariance) {
  truth_ = truth;
  estimate_ = estimate;
  covariance_ = covariance;
  position_error_.add(norm(estimate.position - truth.position));
  heading_error_.add(wrap_angle(estimate.heading - truth.heading));
  nees_.add(normalised_squared_error(estimate, truth, covariance));
  if (position_error_.now >= kLocalizedError) {
    time_to_localize_.reset();
  } else if (position_error_.now < kLocalizedError && !time_to_localize_) {
    time_to_localize_ = to_seconds(now - last_teleport_);
  }
}

void EstimateJudge::note_teleport(Time now) {
  last_teleport_ = now;
  time_to_localize_.reset();
}

EstimateScores EstimateJudge::scores() const {
  return {if_finite(position_error_.root_mean_square()),
          if_finite(heading_error_.root_mean_square()), if_finite(position_error_.last_finite),
          if_finite(nees_.sum / nees_.count), time_to_localize_};
}

void EstimateJudge::publish_truth(Signals& signals) const {
  declare_pose(signals, "truth", truth_);
}

void EstimateJudge::publish_estimate(Signals& signals) const {
  declare_pose(signals, "estimate", estimate_);
  const std::array<std::pair<std::string, std::string_view>, 3> sigmas{
      {{"x", "m"}, {"y", "m"}, {"heading", "rad"}}};
  for (std::size_t i = 0; i < sigmas.size(); ++i) {
    signals.add("estimate.sigma_" + sigmas[i].first, sigmas[i].second,
                "The standard deviation that the localiser claims.",
                [this, i] { return std::sqrt(covariance_[4 * i]); });
  }

  signals.add("error.position", "m", "From the estimate to the truth.",
              [this] { return position_error_.now; });
  signals.add("error.heading", "rad", "The estimate less the truth.",
              [this] { return heading_error_.now; });
  signals.add("error.nees", "", "The squared error in units of its covariance.",
              [this] { return nees_.now; });
}

}  // namespace fuseloop
