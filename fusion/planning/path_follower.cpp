#include "fusion/planning/path_follower.hpp"

#include <utility>

namespace fuseloop {

void PathFollower::start(Path path, bool stop_at_end) {
  path_ = std::move(path);
  stop_at_end_ = stop_at_end;
  leg_ = 0;
  along_ = 0;
  deviation_ = 0;
}

Command PathFollower::follow(const CarState& car, double cruise_speed) {
  const CarSpec& spec = robot_.car;
  const Pose error = locate(car.pose);
  if (is_done()) {
    return {0, car.wheels.steering};
  }
  deviation_ = std::abs(error.position.y) + std::abs(error.heading) * spec.length / 2;

  const double sign = path_[leg_].is_reverse() ? -1 : 1;
  const double speed = std::abs(car.wheels.speed);
  const double steering_time = spec.max_steering / spec.max_steering_rate;
  const double preview = speed * (robot_.control_period() + 0.7 * steering_time);
  const double settling = std::max(spec.length, 2 * preview);
  const double curvature = mean_curvature(preview) - error.position.y / square(settling) -
                           2 * sign * error.heading / settling;
  const double steering = spec.limited({0, spec.steering_for(curvature)}).steering;

  const double lag = std::abs(steering - car.wheels.steering);
  return {sign * std::min({cruise_speed, speed_limit(), speed_for_turning(lag)}), steering};
}

// Returns the pose in the frame of the path's point abreast of it.
Pose PathFollower::locate(const Pose& pose) {
  for (; !is_done(); ++leg_, along_ = 0) {
    const Leg& leg = path_[leg_];
    const double length = std::abs(leg.length);
    const double sign = leg.is_reverse() ? -1 : 1;
    along_ = std::max(along_ + sign * between(leg.at(along_ / length), pose).position.x, 0.0);
    if (along_ < length - 0.02 * robot_.car.length) {
      return between(leg.at(along_ / length), pose);
    }
  }
  return {};
}

double PathFollower::mean_curvature(double length) const {
  double turn = 0;
  double covered = 0;
  double skip = along_;
  for (const Leg& leg : legs()) {
    if (covered >= length || leg.is_reverse() != path_[leg_].is_reverse()) {
      break;
    }
    const double part = std::min(std::abs(leg.length) - std::exchange(skip, 0), length - covered);
    turn += part * leg.curvature;
    covered += part;
  }
  return covered > 0 ? turn / covered : path_[leg_].curvature;
}

// Turning late by a distance d leaves the car about (change of curvature) d^2 / 2 off its line.
double PathFollower::speed_for_turning(double steering_change) const {
  const CarSpec& car = robot_.car;
  if (steering_change <= 0) {
    return kInfinity;
  }
  const double distance = std::sqrt(0.4 * car.width * car.wheelbase / steering_change);
  return distance * car.max_steering_rate / steering_change;
}

double PathFollower::speed_limit() const {
  const CarSpec& car = robot_.car;
  const double braking = 0.8 * car.max_braking;
  const auto able_to_slow = [&](double speed, double distance) {
    const double lost = braking * robot_.control_period() / 2;
    return std::sqrt(square(speed + lost) + 2 * braking * distance) - lost;
  };
  double limit = kInfinity;
  double distance = -along_;
  for (std::size_t i = leg_; i < path_.size(); ++i) {
    distance += std::abs(path_[i].length);
    const bool last = i + 1 == path_.size();
    if (last ? stop_at_end_ : path_[i + 1].is_reverse() != path_[i].is_reverse()) {
      return std::min(limit, able_to_slow(0, distance));
    }
    if (!last) {
      const double change =
          std::abs(car.steering_for(path_[i + 1].curvature) - car.steering_for(path_[i].curvature));
      limit = std::min(limit, able_to_slow(2 * speed_for_turning(change), distance));
    }
  }
  return limit;
}

bool PathFollower::is_manoeuvring() const {
  const auto ahead = legs().first(std::min<std::size_t>(legs().size(), 2));
  return std::ranges::any_of(ahead, &Leg::is_reverse);
}

double PathFollower::remaining() const {
  double length = -along_;
  for (const Leg& leg : legs()) {
    length += std::abs(leg.length);
  }
  return length;
}

}  // namespace fuseloop
