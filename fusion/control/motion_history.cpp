#include "fusion/control/motion_history.hpp"

namespace fuseloop {
namespace {

constexpr Time kLongestModelStep = std::chrono::milliseconds(25);

/// The last element at or before `time`, or else the first.
template <typename Timeline, typename Stamp>
auto latest(const Timeline& timeline, Time time, Stamp stamp) {
  return std::ranges::upper_bound(timeline.begin() + 1, timeline.end(), time, {}, stamp) - 1;
}

}  // namespace

MotionHistory::MotionHistory(const RobotSpec& robot)
    : car_(robot.car),
      span_(std::max({robot.rangers.latency, robot.odometry.latency,
                      robot.camera.value_or(CameraSpec{}).latency}) +
            to_time(robot.control_period())) {}

void MotionHistory::add(const OdometryReading& reading) { readings_.push_back(reading); }

void MotionHistory::add(Time issued, Command command) {
  orders_.push_back({issued + car_.command_latency, command});
  forget_before(issued - span_);
}

CarState MotionHistory::at(Time time) const {
  auto [reached, state] = *latest(readings_, time, &OdometryReading::taken);
  while (reached < time) {
    const auto order = latest(orders_, reached, &Order::effective);
    const Time next_order = order + 1 == orders_.end() ? time : (order + 1)->effective;
    const Time until = std::min({time, next_order, reached + kLongestModelStep});
    state = advance(car_, state, order->command, to_seconds(until - reached));
    reached = until;
  }
  return state;
}

void MotionHistory::forget_before(Time time) {
  while (readings_.size() > 1 && readings_[1].taken <= time) {
    readings_.pop_front();
  }
  // While the odometry is silent, the model's own result stands in for it.
  if (readings_.front().taken < time - span_) {
    readings_.front() = {time, at(time)};
  }
  while (orders_.size() > 1 && orders_[1].effective <= readings_.front().taken) {
    orders_.pop_front();
  }
}

}  // namespace fuseloop
