// What all landmark localisers share: the timing. A scan waits until the odometry has passed the
// instant at which it was taken, and is then weighed at that instant. From there the estimate goes
// on by dead reckoning. Of a reading, only its time and pose are used.
#pragma once

#include <deque>

#include "fusion/localization/dead_reckoning.hpp"
#include "fusion/localization/sighting_model.hpp"

namespace fuseloop {

class ScanLocalizer : public Localizer {
 public:
  struct Options : DeadReckoning::Options {
    LandmarkSensorSpec sensor;  ///< As it is assumed to be.

    void describe(Fields& fields, const RobotSpec& robot);
  };

  void observe(const OdometryReading& reading) final;
  void observe(const LandmarkScan& scan) final;
  const Estimate& estimate() const final { return coasting_.estimate(); }
  void publish(Signals& signals) const override;

 protected:
  /// The belief about the sensor's pose after a scan.
  struct Fix {
    PoseBelief belief;
    std::vector<double> outlier_probabilities;
    double slip = 0;  ///< See Travel::slip.
  };

  ScanLocalizer(const Options& options, const Briefing& briefing);

  /// `travel` is the sensor's, since the last scan. The evidence has at least one sighting.
  virtual Fix update(const Travel& travel, const Evidence& evidence) = 0;

  const LandmarkMap& map() const { return *map_; }
  /// The first guess, as the pose of the sensor.
  const PoseBelief& first_belief() const { return first_belief_; }

 private:
  struct Waymark {
    Time time;
    Pose odom_from_robot;
  };

  void weigh_ready_scans();
  void weigh(const LandmarkScan& scan);
  void travel_to(Time time);
  void coast_from(const Fix& fix);
  std::vector<Grid> draw() const;

  Options options_;
  std::shared_ptr<const LandmarkMap> map_;
  PoseBelief first_belief_;
  SightingModel model_;
  DeadReckoning coasting_;

  std::deque<LandmarkScan> waiting_;
  std::deque<Waymark> ahead_{{}};  // The first is where `travel_` ends.
  Travel travel_;
  Vec2 travel_axis_{1, 0};  // Where it began, in the odom frame.

  Evidence evidence_;
  Diagnosis diagnosis_;
};

}  // namespace fuseloop
