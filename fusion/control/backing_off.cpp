#include "fusion/control/backing_off.hpp"

namespace fuseloop {
namespace {

/// Below this share of the manoeuvring speed, the car counts as blocked.
constexpr double kCrawl = 0.2;
/// In lengths of the car.
constexpr double kNowhere = 0.02;

}  // namespace

BackingOff::BackingOff(const RobotSpec& robot, double cruise_speed)
    : robot_(robot),
      speed_(std::min(cruise_speed, std::sqrt(robot.car.max_braking * robot.car.length / 2))),
      patience_(to_time(0.3 + 2 * robot.control_period() + 1 / robot.odometry.rate +
                        2 * kCrawl * speed_ / robot.car.max_acceleration) +
                robot.rangers.latency + robot.odometry.latency + robot.car.command_latency) {}

Command BackingOff::filter(const Situation& situation, Command wish) {
  update_stage(situation, wish);
  const double lock = side_ * robot_.car.max_steering;
  switch (stage_) {
    case Stage::reversing:
      return {-speed_, -lock};
    case Stage::pulling_away:
      return {speed_, lock};
    case Stage::driving:
      break;
  }
  return wish;
}

void BackingOff::update_stage(const Situation& situation, Command wish) {
  const double expected = stage_ == Stage::driving ? std::min(wish.speed, speed_) : speed_;
  if (!last_headway_ || std::abs(situation.measured_speed) >= kCrawl * expected) {
    last_headway_ = situation.now;
  }
  const bool blocked = situation.now - *last_headway_ > patience_;
  const double covered = norm(situation.car.pose.position - stage_start_) / robot_.car.length;

  if (stage_ == Stage::reversing) {
    if (blocked || covered > 0.5) {
      enter(Stage::pulling_away, situation);
    }
  } else if (blocked) {
    const bool got_nowhere = stage_ == Stage::pulling_away && covered < kNowhere;
    side_ = got_nowhere ? -side_ : side_;
    side_ = side_ == 0 ? open_side(situation.scan->scan) : side_;
    ++reversals_;
    enter(Stage::reversing, situation);
  } else if (stage_ == Stage::pulling_away && covered > 0.5) {
    enter(Stage::driving, situation);
  } else if (covered > 3) {
    side_ = 0;
    reversals_ = 0;
  }
}

void BackingOff::enter(Stage stage, const Situation& situation) {
  stage_ = stage;
  stage_start_ = situation.car.pose.position;
  last_headway_ = situation.now;
}

double BackingOff::open_side(const RangeScan& scan) const {
  double leftness = 0;
  for (std::size_t sector = 0; sector < scan.ranges.size(); ++sector) {
    const double bearing = robot_.rangers.robot_from_sensor.heading +
                           robot_.rangers.bearing(static_cast<double>(sector) + 0.5);
    if (scan.ranges[sector] > 0) {
      leftness += direction(bearing).y * std::min(scan.ranges[sector], 4 * robot_.car.length);
    }
  }
  return leftness >= 0 ? 1 : -1;
}

}  // namespace fuseloop
