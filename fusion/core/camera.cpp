#include "fusion/core/camera.hpp"

#include <fmt/format.h>

#include "fusion/core/fields.hpp"

namespace fuseloop {

void CameraSpec::describe(Fields& fields, const CarSpec& car) {
  SensorSpec::describe(fields);
  robot_from_sensor.position = {car.footprint().high.x, 0};
  fields.pose("mount", robot_from_sensor, metres(-50, 50),
              "The camera's pose on the robot. The default is the middle of the front.");
  height = car.width / 2;
  fields.real("height", height, metres(0.001, 100),
              "Above the ground. The default is half the robot's width.");
  fields.whole_pair("resolution", columns, rows, unitless(16, 2048), "Columns and rows of pixels.");
  constexpr double kMostPixelsInFlight = 1e8;
  if (rate * to_seconds(latency) * columns * rows > kMostPixelsInFlight) {
    fields.reject(
        "latency",
        fmt::format("at this rate and resolution, more than {:g} pixels would be on their way",
                    kMostPixelsInFlight));
  }
  fields.real("fov", fov, radians(0.05, 2.8), "The horizontal field of view.");
  fields.real("max_range", max_range, metres(0.1, 1000),
              "Haze grows with the square of distance, and hides all beyond this.");
  fields.real("noise", noise, unitless(0, 0.2),
              "The standard deviation of each channel of a pixel, as a share of full scale.");
  fields.real("flicker", flicker, unitless(0, 0.2),
              "The standard deviation of the light from frame to frame, as a share of it.");
}

}  // namespace fuseloop
