#include "sim/log/replay.hpp"

namespace fuseloop {
namespace {

using std::chrono::milliseconds;

/// `times`, less those that follow another within `shortest`, and with longer gaps than `longest`
/// divided evenly. The first and the last stay.
std::vector<Time> evened(std::span<const Time> times, Time shortest, Time longest) {
  std::vector<Time> even{times.front()};
  for (const Time time : times) {
    const Time since = even.back();
    if (time > since && (time - since >= shortest || time == times.back())) {
      const std::int64_t parts = (time - since - Time{1}) / longest + 1;
      for (std::int64_t part = 1; part < parts; ++part) {
        even.push_back(since + (time - since) / parts * part);
      }
      even.push_back(time);
    }
  }
  return even;
}

/// A run's own cycles, or else times of the odometry, which other tools can pair with the truth.
std::vector<Time> frame_times(const Log& log) {
  if (log.predictions.empty()) {
    return evened(log.odometry_times, milliseconds(40), milliseconds(90));
  }
  std::vector<Time> cycles(log.predictions.size());
  std::ranges::transform(log.predictions, cycles.begin(), &TimedPose::time);
  return evened(cycles, Time{}, milliseconds(100));
}

}  // namespace

Replay::Replay(const Log& log, const Scenario& scenario)
    : log_(log),
      odometry_latency_(scenario.robot.odometry.latency),
      scan_latency_(scenario.robot.landmark_sensor.value_or(LandmarkSensorSpec{}).latency),
      feed_(scenario.controller.localizer(scenario.briefing(scenario.seed, log.landmarks)),
            scenario.assumed),
      frames_(frame_times(log)),
      readings_(log.predictions.empty() ? frames_ : log.odometry_times),
      scans_(log.scans) {
  judge_.publish_truth(signals_);
  judge_.publish_estimate(signals_);
  feed_.localizer().publish(signals_);
}

Time Replay::play(std::span<Recorder* const> recorders) {
  constexpr Pose kNoTruth{{kUndefined, kUndefined}, kUndefined};
  std::vector<double> values(signals_.scalars.size());
  for (Recorder* recorder : recorders) {
    recorder->begin(signals());
  }
  for (const Time time : frames_) {
    deliver_until(time);
    const auto& [world_from_odom, covariance] = feed_.localizer().estimate();
    judge_.compare(time, log_.truth_at(time).value_or(kNoTruth),
                   world_from_odom * odom_pose_at(time), covariance);
    std::ranges::transform(signals(), values.begin(),
                           [](const Signal& signal) { return signal.read(); });
    for (Recorder* recorder : recorders) {
      recorder->record_frame({time, values});
    }
  }
  return frames_.back();
}

// Scans go first: they wait for their odometry, whereas odometry does not wait for scans.
void Replay::deliver_until(Time time) {
  for (; !scans_.empty() && scans_.front().taken + scan_latency_ <= time;
       scans_ = scans_.subspan(1)) {
    feed_.observe(scans_.front());
  }
  for (; !readings_.empty() && readings_.front() + odometry_latency_ <= time;
       readings_ = readings_.subspan(1)) {
    feed_.observe({readings_.front(), {log_.odometry.at(readings_.front()), {}}});
  }
}

Pose Replay::odom_pose_at(Time time) const {
  const auto found = std::ranges::lower_bound(log_.predictions, time, {}, &TimedPose::time);
  return found != log_.predictions.end() && found->time == time
             ? feed_.last_odometry() * found->pose
             : log_.odometry.at(time);
}

}  // namespace fuseloop
