#include "fusion/control/localizer_feed.hpp"

namespace fuseloop {

LocalizerFeed::LocalizerFeed(std::unique_ptr<Localizer> localizer, const RobotSpec& robot)
    : localizer_(std::move(localizer)),
      has_scans_(robot.landmark_sensor.has_value()),
      odometry_latency_(robot.odometry.latency) {
  localizer_->on_diagnosis([this](const Diagnosis& diagnosis) {
    for (LocalizationListener* listener : listeners_) {
      listener->record_diagnosis(diagnosis);
    }
  });
}

void LocalizerFeed::observe(const OdometryReading& reading) {
  last_ = reading;
  localizer_->observe(reading);
}

void LocalizerFeed::fill_silence(Time now, const MotionHistory& history) {
  constexpr Time kLongestSilence = std::chrono::milliseconds(150);
  // Any reading from before this would have arrived.
  const Time settled = now - odometry_latency_;
  if (has_scans_ && settled - last_.taken > kLongestSilence) {
    const OdometryReading predicted{settled, history.at(settled)};
    for (LocalizationListener* listener : listeners_) {
      listener->record_predicted_odometry(predicted);
    }
    observe(predicted);
  }
}

}  // namespace fuseloop
