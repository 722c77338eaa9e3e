// A whole driver: the goal pulls, and whatever the rangers see nearby pushes.
#pragma once

#include "fusion/control/agent.hpp"

namespace lab {

using namespace fuseloop;

class PotentialAgent final : public Agent {
 public:
  struct Options {
    double reach = 3;

    void describe(Fields& fields, const RobotSpec& /*robot*/) {
      fields.real("reach", reach, unitless(0, 100), "From how many car lengths things push.");
    }
  };

  PotentialAgent(const Options& options, const Briefing& briefing)
      : told_(briefing), reach_(options.reach * briefing.robot.car.length) {}

  using Agent::observe;
  void observe(const OdometryReading& odometry) override { odometry_ = odometry.state.pose; }
  void observe(const RangeScan& scan) override { ranges_ = scan.ranges; }
  Pose estimate_at(Time /*time*/) const override { return told_.first_guess * odometry_; }
  Claim claim() const override { return {arrived_ ? Progress::arrived : Progress::under_way}; }

  Command control(Time now) override {
    const std::optional<Goal> goal = told_.mission.goal();
    const Vec2 way = goal ? Transform(estimate_at(now)).to_local(goal->at) : Vec2{};
    arrived_ = arrived_ || !goal || norm(way) < goal->tolerance / 2;
    double steering = angle_of(way);
    for (std::size_t sector = 0; sector < ranges_.size(); ++sector) {
      const double bearing = told_.robot.rangers.bearing(static_cast<double>(sector) + 0.5);
      if (ranges_[sector] < std::min(reach_, norm(way))) {
        steering -=
            std::copysign(2 * direction(bearing).x, bearing) * (1 - ranges_[sector] / reach_);
      }
    }
    sharpest_ = std::max(sharpest_, std::abs(steering));
    return {arrived_ ? 0 : std::sqrt(norm(way)), steering};
  }

  void publish(Signals& signals) const override {
    signals.add_metric("potential.turn", "rad", "Its sharpest wish.", [this] { return sharpest_; });
  }

 private:
  Briefing told_;
  double reach_;
  Pose odometry_;
  std::vector<double> ranges_;
  bool arrived_ = false;
  double sharpest_ = 0;
};

}  // namespace lab
