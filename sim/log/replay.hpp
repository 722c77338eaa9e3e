// Plays a log to a localiser, with each reading as late as its sensor's latency makes it.
#pragma once

#include "sim/log/log.hpp"
#include "sim/metrics/estimate_judge.hpp"
#include "sim/scenario/scenario.hpp"

namespace fuseloop {

class Replay {
 public:
  /// The log must outlive this. Of the scenario, the sensors and the localiser count.
  Replay(const Log& log, const Scenario& scenario);

  /// Those of the truth, the estimate, its error and the localiser.
  std::span<const Signal> signals() const { return signals_.scalars; }
  /// The times of the estimates.
  std::span<const Time> frames() const { return frames_; }
  /// A later scan, or the odometry that it waits for, would arrive after the last frame.
  Time last_usable_time() const {
    return std::min(log_.odometry_times.back(),
                    frames_.back() - std::max(scan_latency_, odometry_latency_));
  }
  void attach(LocalizationListener& listener) { feed_.attach(listener); }
  /// Gives each recorder a frame at least every 0.1 s. Returns the time of the last.
  Time play(std::span<Recorder* const> recorders);
  EstimateScores scores() const { return judge_.scores(); }

 private:
  void deliver_until(Time time);
  Pose odom_pose_at(Time time) const;

  const Log& log_;
  Time odometry_latency_;
  Time scan_latency_;
  LocalizerFeed feed_;
  std::vector<Time> frames_;
  std::span<const Time> readings_;  // Those still to be delivered.
  std::span<const LandmarkScan> scans_;
  EstimateJudge judge_;
  Signals signals_;
};

}  // namespace fuseloop
