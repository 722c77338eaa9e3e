// A localiser that moves the pose a little, so that each sighting falls nearer to a landmark.
#pragma once

#include "fusion/localization/scan_localizer.hpp"

namespace lab {

using namespace fuseloop;

class NudgeLocalizer final : public ScanLocalizer {
 public:
  struct Options : ScanLocalizer::Options {
    double gain = 0.05;
    double gate = 0.5;

    void describe(Fields& fields, const RobotSpec& robot) {
      ScanLocalizer::Options::describe(fields, robot);
      fields.real("gain", gain, unitless(0, 1), "The share of each miss that is made good.");
      fields.real("gate", gate, metres(0.01, 10), "A sighting that misses by more is false.");
    }
  };

  NudgeLocalizer(const Options& options, const Briefing& briefing)
      : ScanLocalizer(options, briefing), options_(options), pose_(first_belief().mean) {}

 private:
  Fix update(const Travel& travel, const Evidence& evidence) override {
    pose_ = pose_ * travel.motion.mean;
    std::vector<double> outliers;
    for (const Observation& observation : evidence.observations) {
      const Vec2 seen = Transform(pose_) * observation.point();
      const std::vector<std::size_t> near = map().nearest_first(seen, options_.gate);
      outliers.push_back(near.empty() ? 1 : 0);
      if (!near.empty()) {
        nudge(seen, map().points()[near.front()]);
      }
    }
    // It keeps no covariance, and so claims a typical error.
    return {{pose_, covariance_of(0.03, 0.01)}, outliers};
  }

  void nudge(Vec2 seen, Vec2 landmark) {
    const double turn = angle_of(unrotate(landmark - pose_.position, seen - pose_.position));
    pose_ = {pose_.position + options_.gain * (landmark - seen),
             wrap_angle(pose_.heading + options_.gain * turn)};
  }

  Options options_;
  Pose pose_;
};

}  // namespace lab
