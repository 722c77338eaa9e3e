// The way in to a localiser. Listeners hear what it is given in place of missing odometry, which
// a log must hold to give the same estimates again.
#pragma once

#include "fusion/control/motion_history.hpp"
#include "fusion/localization/localizer.hpp"

namespace fuseloop {

class LocalizerFeed {
 public:
  LocalizerFeed(std::unique_ptr<Localizer> localizer, const RobotSpec& robot);
  LocalizerFeed(const LocalizerFeed&) = delete;
  LocalizerFeed& operator=(const LocalizerFeed&) = delete;

  /// The listener must outlive the last reading.
  void attach(LocalizationListener& listener) { listeners_.push_back(&listener); }

  void observe(const OdometryReading& reading);
  void observe(const LandmarkScan& scan) { localizer_->observe(scan); }
  /// Scans wait for odometry. While that is silent, the commands' motion stands in for it.
  void fill_silence(Time now, const MotionHistory& history);

  const Localizer& localizer() const { return *localizer_; }
  const Pose& last_odometry() const { return last_.state.pose; }

 private:
  std::unique_ptr<Localizer> localizer_;
  bool has_scans_;
  Time odometry_latency_;
  OdometryReading last_;
  std::vector<LocalizationListener*> listeners_;
};

}  // namespace fuseloop
