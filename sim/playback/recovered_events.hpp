#pragma once

#include "sim/trace/history.hpp"

namespace fuseloop {

/// A run folder of version 0.1 has the controller's events only as changes in its signals. This
/// adds those that lie between the history's last sample and `next`.
void recover_agent_events(const Sample& next, History& history);

}  // namespace fuseloop
