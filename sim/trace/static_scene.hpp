// What stays the same throughout a run, as plain geometry.
#pragma once

#include <string>

#include "fusion/core/briefing.hpp"
#include "fusion/core/situation.hpp"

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
  std::vector<Vec2> waypoints;
  std::optional<Goal> goal;
};

}  // namespace fuseloop
