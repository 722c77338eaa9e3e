// Hybrid A*: a search over short arcs that the car can drive, forwards and in reverse, guided by
// the cost to go. It stops once it has got a horizon nearer the goal, since the rest will have
// changed by the time that the car is there.
//
// Unseen space counts as open, except where the car would enter it before it could look: on the
// first arcs, and in reverse.
#pragma once

#include "fusion/planning/cost_to_go.hpp"
#include "fusion/planning/path.hpp"

namespace fuseloop {

struct SearchRequest {
  const CarSpec& car;
  CarState start;
  Vec2 goal;
  double tolerance = 0;
  CostToGo& cost_to_go;
  const SightMemory& memory;
  std::span<const Leg> refused;  ///< First moves that the avoidance has not let through.
};

struct SearchResult {
  Path path;  ///< If the search failed, this leads to the best place that it found.
  bool found = false;
  bool reaches_goal = false;
};

SearchResult search_path(const SearchRequest& request);

}  // namespace fuseloop
