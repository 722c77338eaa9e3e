#include "fusion/mapping/sight_memory.hpp"

namespace fuseloop {
namespace {

/// Neighbouring scans show nearly the same, so this many are enough for a picture.
constexpr std::size_t kMostSketchedScans = 80;

Sketch outline_of(const FreeSpaceScan& free, const WedgeRays& rays) {
  const auto bearing = [&](std::size_t ray) {
    return angle_of({static_cast<double>(rays[ray][0]), static_cast<double>(rays[ray][1])});
  };
  Sketch outline{Sketch::Kind::free_space, {}};
  for (std::size_t wedge = 0; wedge < free.depths.size(); ++wedge) {
    const auto depth = static_cast<double>(std::max(free.depths[wedge], 0.0F));
    const double first = bearing(wedge);
    const double width = wrap_angle(bearing(wedge + 1) - first);
    for (const double share : {0.0, 0.5, 1.0}) {
      outline.points.push_back(free.odom_from_sensor * (depth * direction(first + share * width)));
    }
  }
  return outline;
}

}  // namespace

std::vector<Sketch> SightMemory::sketch() const {
  std::vector<Sketch> sketches;
  // Counting from the newest would pick other scans in every cycle, and the picture would flicker.
  const std::size_t stride = 1 + entries_.size() / kMostSketchedScans;
  for (const Entry& entry : entries_) {
    const auto cycle = std::llrint(to_seconds(entry.taken) * robot_.rangers.rate);
    if (&entry == &entries_.front() || static_cast<std::size_t>(cycle) % stride == 0) {
      sketches.push_back(outline_of(entry.free, geometry_.rays()));
    }
  }
  for (const MoverTracker::Track& track : movers_.tracks()) {
    if (!track.empty()) {
      const auto best = std::ranges::min_element(track, {}, &MoverTracker::Guess::misfit);
      sketches.push_back({Sketch::Kind::movers, {best->at}});
    }
  }
  return sketches;
}

}  // namespace fuseloop
