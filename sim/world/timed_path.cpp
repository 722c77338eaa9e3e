#include "sim/world/timed_path.hpp"

namespace fuseloop {
namespace {

double speed_between(const TimedPath::Stop& from, const TimedPath::Stop& to, double radius) {
  const double way = norm(to.pose.position - from.pose.position) +
                     radius * std::abs(to.pose.heading - from.pose.heading);
  return way / (to.time - from.time);
}

}  // namespace

double TimedPath::time_in_lap(double time) const {
  const double start = stops.front().time;
  return loop && moves() && time > start
             ? start + std::fmod(time - start, stops.back().time - start)
             : time;
}

Pose TimedPath::at(double time) const {
  time = time_in_lap(time);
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
    top = std::max(top, speed_between(stops[i - 1], stops[i], radius));
  }
  return top;
}

TimedPath::Pace TimedPath::pace_at(double time, double radius) const {
  time = time_in_lap(time);
  const auto next = std::ranges::upper_bound(stops, time, {}, &Stop::time);
  if (next == stops.end()) {
    return {};
  }
  return {next == stops.begin() ? 0 : speed_between(*(next - 1), *next, radius), next->time - time};
}

}  // namespace fuseloop
