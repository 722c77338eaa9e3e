// The keys of [task] that say what is to be done. The others say how the controller does it.
#pragma once

#include "fusion/control/task.hpp"

namespace fuseloop {

/// The mission that goes with a `type` of task. Most types have an empty one.
Mission describe_mission(Fields& fields, std::string_view type, const RobotSpec& robot);

/// Declares `keep_clear`, once the type's own keys have been.
std::vector<Vec2> describe_keep_clear(Fields& fields);

/// The mission that a user's own task states.
Mission mission_of(const Task& task);

}  // namespace fuseloop
