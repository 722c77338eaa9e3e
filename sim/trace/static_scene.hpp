// What stays the same throughout a run, as plain geometry.
#pragma once

#include <set>
#include <span>
#include <string>

#include "fusion/core/briefing.hpp"
#include "fusion/core/signals.hpp"

namespace fuseloop {

/// One solid, in the frame of its body.
struct SolidOutline {
  std::uint32_t body = 0;
  std::uint32_t first_edge = 0;  ///< Among the scene's.
  std::uint32_t edge_count = 0;  ///< A disc has one, of no length, at its centre.
  bool filled = false;
  double radius = 0;
  std::vector<Colour> stripes;  ///< As a camera sees it. None if it is of one colour.
};

struct StaticScene {
  std::string name;
  std::string description;
  std::uint64_t seed = 0;
  Time duration{};
  RobotSpec robot;
  std::vector<SolidOutline> solids;  ///< Body by body.
  std::vector<Segment> edges;        ///< Solid by solid, and in no order within one.
  std::optional<std::size_t> target_body;
  std::vector<Vec2> landmarks;
  Mission mission;
  bool tracks_target = false;
  std::set<Sketch::Kind> sketch_kinds;  ///< What the agent may show of its thoughts.

  std::span<const Segment> edges_of(const SolidOutline& solid) const {
    return std::span(edges).subspan(solid.first_edge, solid.edge_count);
  }
};

}  // namespace fuseloop
