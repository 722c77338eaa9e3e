#include "sim/world/timed_path.hpp"

namespace fuseloop {

Pose TimedPath::at(double time) const {
  const double start = stops.front().time;
  if (loop && moves() && time > start) {
    time = start + std::fmod(time - start, stops.back().time - start);
  }
  const auto next = std::ranges::upper_bound(stops, time, {}, &Stop::time);
  if (next == stops.begin()) {
    return stops.front().pose;
  }
  if (next == stops.end()) {
    return stops.back().pose;
  }
  const auto& [since, from] = *(next - 1);
  const double share = (time - since) / (next->time - since);
  return {from.position + share * (next->pose.position - from.position),
          from.heading + share * (next->pose.heading - from.heading)};
}

double TimedPath::top_speed(double radius) const {
  double top = 0;
  for (std::size_t i = 1; i < stops.size(); ++i) {
    const Pose& from = stops[i - 1].pose;
    const Pose& to = stops[i].pose;
    const double way =
        norm(to.position - from.position) + radius * std::abs(to.heading - from.heading);
    top = std::max(top, way / (stops[i].time - stops[i - 1].time));
  }
  return top;
}

}  // namespace fuseloop
