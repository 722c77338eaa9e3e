#pragma once

#include "fusion/core/briefing.hpp"

namespace fuseloop {

class Fields;

struct MemoryOptions {
  double margin = 0;
  double start_clearance = 0;
  double mover_speed = 2;

  void describe(Fields& fields, const RobotSpec& robot);
};

}  // namespace fuseloop
