#include "sim/log/scan_grouping.hpp"

#include <utility>

#include "sim/sensors/landmark_sensor.hpp"

namespace fuseloop {
namespace {

using Parts = std::span<const LandmarkScan>;

/// So that a scan that comes a little early is not taken for the end of the last one.
constexpr double kLongestScanInPeriods = 0.9;
constexpr double kLongestPauseInPeriods = 0.5;
constexpr double kShortestPeriod = 1e-3;
/// Dense clutter gives about a third of this by chance, and two scans in one give three times it.
constexpr double kMostRepeatedShare = 0.15;
constexpr std::size_t kSightingsToJudge = 20'000;
/// With fewer, the sensor stamps whole scans, and its own times are kept.
constexpr double kLeastPartsPerScan = 1.25;

/// Removes the parts of the first scan from `parts`, and returns them.
Parts take_scan(Parts& parts, double period) {
  std::size_t count = 1;
  for (std::size_t sightings = parts[0].sightings.size(); count < parts.size(); ++count) {
    const LandmarkScan& next = parts[count];
    sightings += next.sightings.size();
    if (sightings > kLargestScan ||
        to_seconds(next.taken - parts[0].taken) > kLongestScanInPeriods * period ||
        to_seconds(next.taken - parts[count - 1].taken) > kLongestPauseInPeriods * period) {
      break;
    }
  }
  return std::exchange(parts, parts.subspan(count)).first(count);
}

Sighting carried(Sighting sighting, const Pose& later_from_earlier,
                 const LandmarkSensorSpec& sensor) {
  const double distance = sighting.range / sensor.range_per_metre(sighting.bearing);
  const Vec2 point = Transform(later_from_earlier) * (distance * direction(sighting.bearing));
  const double bearing = angle_of(point);
  return {norm(point) * sensor.range_per_metre(bearing), bearing};
}

LandmarkScan joined(Parts parts, const OdometryPath& odometry, const LandmarkSensorSpec& sensor) {
  const auto sensor_at = [&](Time time) { return odometry.at(time) * sensor.robot_from_sensor; };
  LandmarkScan scan{parts.back().taken, {}};
  for (const auto& [taken, sightings] : parts) {
    const Pose motion = between(sensor_at(scan.taken), sensor_at(taken));
    for (const Sighting sighting : sightings) {
      scan.sightings.push_back(taken == scan.taken ? sighting : carried(sighting, motion, sensor));
    }
  }
  return scan;
}

bool is_same_thing(Sighting one, Sighting other, const LandmarkSensorSpec& sensor) {
  constexpr double kSigmas = 4;
  constexpr double kLeastSigma = 0.005;
  return std::abs(one.range - other.range) <
             kSigmas * std::max(sensor.range_sigma(one.range), kLeastSigma) &&
         std::abs(wrap_angle(one.bearing - other.bearing)) <
             kSigmas * std::max(sensor.bearing_noise, kLeastSigma);
}

/// Whether, with this period, many sightings repeat one from an earlier part of their scan.
bool shows_things_twice(Parts parts, double period, const OdometryPath& odometry,
                        const LandmarkSensorSpec& sensor) {
  std::size_t judged = 0;
  std::size_t repeated = 0;
  while (!parts.empty() && judged < kSightingsToJudge) {
    const Parts own = take_scan(parts, period);
    const std::vector<Sighting> all = joined(own, odometry, sensor).sightings;
    std::size_t earlier = 0;
    for (const LandmarkScan& part : own) {
      for (const Sighting sighting : std::span(all).subspan(earlier, part.sightings.size())) {
        const auto is_twin = [&](Sighting other) { return is_same_thing(sighting, other, sensor); };
        repeated += std::ranges::any_of(std::span(all).first(earlier), is_twin) ? 1U : 0U;
      }
      earlier += part.sightings.size();
    }
    judged += all.size();
  }
  return static_cast<double>(repeated) > kMostRepeatedShare * static_cast<double>(judged);
}

}  // namespace

std::vector<LandmarkScan> group_scans(std::span<const LandmarkScan> parts,
                                      const OdometryPath& odometry,
                                      const LandmarkSensorSpec& sensor) {
  double period = 1 / sensor.rate;
  while (period > kShortestPeriod && shows_things_twice(parts, period, odometry, sensor)) {
    period /= 2;
  }
  std::vector<LandmarkScan> scans;
  for (Parts rest = parts; !rest.empty();) {
    scans.push_back(joined(take_scan(rest, period), odometry, sensor));
  }
  const bool were_whole =
      static_cast<double>(parts.size()) < kLeastPartsPerScan * static_cast<double>(scans.size());
  return were_whole ? std::vector(parts.begin(), parts.end()) : scans;
}

}  // namespace fuseloop
