// What stays the same throughout a run, as plain geometry.
#pragma once

#include <set>
#include <string>

#include "fusion/core/briefing.hpp"
#include "fusion/core/signals.hpp"

namespace fuseloop {

/// One solid, in the frame of its body.
struct SolidOutline {
  std::size_t body = 0;
  std::vector<Segment> edges;  ///< In no order. A disc has one, of no length, at its centre.
  double radius = 0;
  bool filled = false;
  std::vector<Colour> colours;  ///< As a camera sees it.
};

struct StaticScene {
  std::string name;
  std::string description;
  std::uint64_t seed = 0;
  Time duration{};
  RobotSpec robot;
  std::vector<SolidOutline> solids;
  std::optional<std::size_t> target_body;
  std::vector<Vec2> landmarks;
  Mission mission;
  bool tracks_target = false;
  std::set<Sketch::Kind> sketch_kinds;  ///< What the agent may show of its thoughts.
};

}  // namespace fuseloop
