#include "fusion/core/car.hpp"

#include <fmt/format.h>

#include "fusion/core/fields.hpp"

namespace fuseloop {
namespace {

double approach(double value, double target, double step) {
  return std::clamp(target, value - step, value + step);
}

}  // namespace

void CarSpec::describe(Fields& fields) {
  const CarSpec cycab;
  fields.real("length", length, metres(0.1, 30), "Bumper to bumper.");
  const double scale = length / cycab.length;
  width = cycab.width * scale;
  fields.real("width", width, metres(0.06, 20), "Side to side. The default scales with `length`.");
  wheelbase = cycab.wheelbase * scale;
  fields.real("wheelbase", wheelbase, metres(0.02, 30),
              "Rear axle to front axle. The default scales with `length`.");
  rear_overhang = std::max(length - wheelbase, 0.0) / 2;
  fields.real("rear_overhang", rear_overhang, metres(0, 30),
              "Rear bumper to rear axle. The default centres the axles.");
  if (constexpr double kRounding = 1e-9; rear_overhang + wheelbase > length + kRounding) {
    fields.reject("wheelbase",
                  fmt::format("wheelbase {:g} and rear_overhang {:g} must fit in length {:g}",
                              wheelbase, rear_overhang, length));
  }

  fields.real("max_speed", max_speed, {0.01, 50, "m/s"}, "Forwards and in reverse.");
  fields.real("max_steering", max_steering, radians(0.01, 1.4), "Full lock, to either side.");
  fields.real("max_acceleration", max_acceleration, {0.01, 1000, "m/s^2"}, "When gaining speed.");
  fields.real("max_braking", max_braking, {0.01, 1000, "m/s^2"}, "When losing speed.");
  fields.real("max_steering_rate", max_steering_rate, {0.01, 1000, "rad/s"},
              "How fast the wheels turn.");
  fields.time("command_latency", command_latency, seconds(0, 10),
              "From a command's issue to its effect.");
}

Command CarSpec::respond(Command wheels, Command order, double duration) const {
  const double steering = approach(wheels.steering, order.steering, max_steering_rate * duration);

  // Brake towards the order or to a standstill, whichever comes first; then accelerate.
  const double slowest =
      std::clamp(order.speed, std::min(wheels.speed, 0.0), std::max(wheels.speed, 0.0));
  const double braking_time = std::abs(wheels.speed - slowest) / max_braking;
  if (braking_time >= duration) {
    return {approach(wheels.speed, slowest, max_braking * duration), steering};
  }
  return {approach(slowest, order.speed, max_acceleration * (duration - braking_time)), steering};
}

Roll CarSpec::roll(Command wheels, Command order, double duration) const {
  const Command after = respond(wheels, order, duration);
  const double way = duration * (wheels.speed + after.speed) / 2;
  return {after, way, way * curvature((wheels.steering + after.steering) / 2)};
}

CarState advance(const CarSpec& car, const CarState& state, Command order, double duration) {
  const Roll roll = car.roll(state.wheels, order, duration);
  return {state.pose * along_arc(roll.length, roll.turn), roll.wheels};
}

}  // namespace fuseloop
