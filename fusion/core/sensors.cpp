#include "fusion/core/sensors.hpp"

namespace fuseloop {

void SensorSpec::describe(Fields& fields) {
  fields.real("rate", rate, kAnyRate, "Readings a second, whatever the physics step.");
  fields.time("latency", latency, seconds(0, 10), "From taking a reading to its arrival.");
  fields.real("dropout", dropout, unitless(0, 1), "The probability that a reading is lost.");
}

void describe_field_of_view(Fields& fields, double& fov, std::string_view doc) {
  constexpr double kRounding = 0.02;
  fields.real("fov", fov, radians(0.01, 6.3), doc);
  if (fov > 2 * kPi - kRounding) {
    fov = 2 * kPi;
  }
}

void RangerSpec::describe(Fields& fields, const CarSpec& car) {
  SensorSpec::describe(fields);
  robot_from_sensor.position = car.footprint().centre();
  fields.pose("mount", robot_from_sensor, metres(-50, 50),
              "The sensor's pose on the robot. The default is the middle of the body.");
  fields.integer("sectors", sectors, unitless(1, 64), "Equal sectors; the first is on the right.");
  describe_field_of_view(fields, fov,
                         "The field of view of all sectors. Anything from 6.27 up is a full turn.");
  fields.real("max_range", max_range, metres(0.05, 1000), "What an empty sector reads.");
  fields.real("noise", noise, metres(0, 10), "The standard deviation of a range.");
}

void OdometrySpec::describe(Fields& fields) {
  rate = 20;
  SensorSpec::describe(fields);
  fields.pose("mount", robot_from_sensor, metres(-50, 50),
              "The point whose motion is measured. Readings refer to the robot's origin.");
  describe_errors(fields, Presence::defaulted);
}

void OdometrySpec::describe_errors(Fields& fields, Presence presence) {
  fields.real("distance_noise", distance_noise, {0, 1, "m/sqrt(m)"},
              "How the distance drifts with distance.", presence);
  fields.real("heading_noise", heading_noise, {0, 1, "rad/sqrt(m)"},
              "How the heading drifts with distance.", presence);
  fields.real("turn_noise", turn_noise, {0, 1, "rad/sqrt(rad)"},
              "How the heading drifts with turning.", presence);
}

}  // namespace fuseloop
