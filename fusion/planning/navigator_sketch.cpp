#include "fusion/planning/navigator.hpp"

namespace fuseloop {

std::vector<Sketch> Navigator::sketch(Time now) const {
  constexpr double kLeastWeight = 0.2;
  // An older plan is one that nothing follows any more.
  constexpr Time kLongestShown = std::chrono::milliseconds(1500);

  Sketch suspected{Sketch::Kind::suspects, {}};
  for (const Suspect& suspect : suspects_.suspects(suspects_.bounds())) {
    if (suspect.weight >= kLeastWeight) {
      suspected.points.push_back(suspect.at);
    }
  }
  Sketch way{Sketch::Kind::plan, {}};
  if (now - planned_at_ <= kLongestShown) {
    for (const Leg& leg : follower_.legs()) {
      for (const double share : {0.0, 0.25, 0.5, 0.75, 1.0}) {
        way.points.push_back(leg.at(share).position);
      }
    }
  }
  return {suspected, way};
}

}  // namespace fuseloop
