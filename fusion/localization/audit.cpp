#include "fusion/localization/audit.hpp"

namespace fuseloop {

void Audit::add(const Pose& sensor, const Evidence& evidence, double strangers,
                const LandmarkMap& map) {
  ++scans_;
  constexpr double kFewestStrangers = 0.2;
  const std::vector<Blob> blobs =
      blobs_of(evidence.with_clutter(std::max(strangers, kFewestStrangers)));
  const Transform world_from_sensor(sensor);
  map.for_each_within(sensor.position, evidence.reach, [&](std::size_t index, Vec2 landmark) {
    const Vec2 point = world_from_sensor.to_local(landmark);
    if (!evidence.in_view(point)) {
      return;
    }
    double weight = 1 - evidence.detection;
    for (const Blob& blob : blobs) {
      weight += blob.weight(point);
    }
    Record& record = landmarks_[index];
    record.log_weights += portable::log(weight);
    ++record.scans;
  });
}

int Audit::confirmed() const {
  constexpr double kConfirmingWeight = 1;
  return static_cast<int>(std::ranges::count_if(
      landmarks_, [](const auto& entry) { return entry.second.mean() > kConfirmingWeight; }));
}

double Audit::log_odds() const {
  double odds = log_prior_;
  for (const auto& [index, record] : landmarks_) {
    // One glimpse may be of random clutter, so a landmark earns its full say over a few scans.
    odds += record.log_weights / (record.scans + 1);
  }
  return odds;
}

}  // namespace fuseloop
