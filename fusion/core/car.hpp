// A car-like robot: its measurements, and the bicycle model. Its origin is the middle of the rear
// axle.
#pragma once

#include <algorithm>

#include "fusion/core/geometry.hpp"
#include "fusion/core/time.hpp"

namespace fuseloop {

class Fields;

/// The paper's (V, Phi): as a wish, as an order, or as what the wheels are doing.
struct Command {
  double speed = 0;     ///< Negative in reverse.
  double steering = 0;  ///< Positive to the left.

  friend bool operator==(Command, Command) = default;
};

/// A short stretch of driving.
struct Roll {
  Command wheels;  ///< At its end.
  double length = 0;
  double turn = 0;
};

/// The defaults are those of the CyCab.
struct CarSpec {
  double length = 1.9;
  double width = 1.2;
  double wheelbase = 1.2;
  double rear_overhang = 0.35;
  double max_speed = 1.5;
  double max_steering = 0.5;
  double max_acceleration = 1;
  double max_braking = 2;
  double max_steering_rate = 1.5;
  Time command_latency{};

  friend bool operator==(const CarSpec&, const CarSpec&) = default;

  void describe(Fields& fields);

  Box footprint() const {
    return {{-rear_overhang, -width / 2}, {length - rear_overhang, width / 2}};
  }
  /// The distance from the origin to the farthest corner.
  double reach() const {
    return norm({std::max(rear_overhang, length - rear_overhang), width / 2});
  }
  double curvature(double steering) const { return portable::tan(steering) / wheelbase; }
  double steering_for(double curvature) const { return portable::atan(curvature * wheelbase); }
  double turning_radius() const { return 1 / curvature(max_steering); }
  double braking_distance(double speed) const { return square(speed) / (2 * max_braking); }
  /// The speed from which it stops within `distance`, if it brakes only after `delay` seconds.
  double speed_that_stops_in(double distance, double delay) const {
    const double lost = max_braking * delay;
    return std::sqrt(square(lost) + 2 * max_braking * std::max(distance, 0.0)) - lost;
  }

  Command limited(Command command) const {
    return {std::clamp(command.speed, -max_speed, max_speed),
            std::clamp(command.steering, -max_steering, max_steering)};
  }

  /// What the wheels do after following `order` for `duration` seconds.
  Command respond(Command wheels, Command order, double duration) const;
  /// One step of the bicycle model. Accurate while the wheels change little in `duration`.
  Roll roll(Command wheels, Command order, double duration) const;
};

struct CarState {
  Pose pose;
  Command wheels;
};

/// The state after one roll.
CarState advance(const CarSpec& car, const CarState& state, Command order, double duration);

}  // namespace fuseloop
