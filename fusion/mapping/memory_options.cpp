#include "fusion/mapping/memory_options.hpp"

#include "fusion/core/fields.hpp"

namespace fuseloop {

void MemoryOptions::describe(Fields& fields, const RobotSpec& robot) {
  margin = 0.005 + 0.01 * robot.car.width;
  fields.real("memory_margin", margin, metres(0, 100),
              "What the memory keeps clear around the body, on top of three standard deviations "
              "of noise and of drift. The default grows with `width`.");
  fields.real("start_clearance", start_clearance, metres(0, 100),
              "What you promise to be free around the start, where the rangers cannot see. With 0, "
              "the car must first drive straight ahead.");
  fields.real("mover_speed", mover_speed, {0, 50, "m/s"},
              "The fastest that other things are expected to move.");
}

}  // namespace fuseloop
