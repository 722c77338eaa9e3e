#include "sim/log/log_usage.hpp"

#include <fmt/format.h>

namespace fuseloop {
namespace {

/// No two recorders start and stop at the same instant.
constexpr Time kSlightOverhang = std::chrono::seconds(1);
constexpr double kLeastScoredShare = 0.95;
/// Noise carries some true sightings past the sensor's range.
constexpr double kRangeSigmas = 5;

struct SightingCounts {
  double all = 0;
  double untimely = 0;
  double too_far = 0;
};

SightingCounts count_sightings(const Log& log, Time last_usable, const LandmarkSensorSpec& sensor) {
  SightingCounts counts;
  for (const auto& [taken, sightings] : log.scans) {
    for (const auto [range, bearing] : sightings) {
      ++counts.all;
      if (taken < Time{} || taken > last_usable) {
        ++counts.untimely;
      } else if (range - kRangeSigmas * sensor.range_sigma(range) >
                 sensor.max_range * std::abs(sensor.range_per_metre(bearing))) {
        ++counts.too_far;
      }
    }
  }
  return counts;
}

bool overhangs(const Log& log, Time first, Time last) {
  return first < -kSlightOverhang || last > log.odometry_times.back() + kSlightOverhang;
}

void add_sightings(LogUsage& usage, const Log& log, Time last_usable,
                   const LandmarkSensorSpec& sensor) {
  using enum Metric::Kind;
  const auto [all, untimely, too_far] = count_sightings(log, last_usable, sensor);
  usage.metrics.insert(usage.metrics.end(),
                       {{"log.scans", count, "", "Rows that are close in time count as one.",
                         static_cast<double>(log.scans.size())},
                        {"log.sightings", count, "", "The rows of sightings.csv.", all},
                        {"log.unused_sightings", count, "",
                         "Those outside the odometry's time, or out of range.", untimely + too_far},
                        {"log.max_range", real, "m", "The range that the sensor was taken to have.",
                         sensor.max_range}});
  if (log.scans.empty() || log.landmarks.empty()) {
    usage.notes.push_back(fmt::format("{}.csv: has no rows, so only the odometry was used",
                                      log.scans.empty() ? "sightings" : "landmarks"));
  } else if (overhangs(log, log.scans.front().taken, log.scans.back().taken)) {
    usage.notes.push_back(
        fmt::format("sightings.csv: {} of {} rows were not used, since {}", untimely, all,
                    log.against_odometry(log.scans.front().taken, log.scans.back().taken)));
  }
  if (too_far > 0) {
    usage.notes.push_back(fmt::format(
        "sightings.csv: {} of {} rows lie beyond sensors.landmarks.max_range = {:g}, where no "
        "landmark is expected; raise it if they are true",
        too_far, all, sensor.max_range));
  }
}

void add_truth(LogUsage& usage, const Log& log, std::span<const Time> frames) {
  const auto scored =
      std::ranges::count_if(frames, [&](Time time) { return log.truth_at(time).has_value(); });
  const double share = static_cast<double>(scored) / static_cast<double>(frames.size());
  usage.metrics.push_back({"log.scored_share", Metric::Kind::real, "",
                           "The share of the estimates that had a truth to compare with.", share});
  if (log.truth.empty()) {
    return;
  }
  const Time last = log.truth.back().time;
  const std::string spans = log.against_odometry(log.truth.front().time, last);
  if (share < kLeastScoredShare) {
    usage.notes.push_back(
        fmt::format("truth.csv: scores only {} of {} estimates; {}, and a gap of over 1 s is not "
                    "bridged",
                    scored, frames.size(), spans));
  } else if (overhangs(log, Time{}, last)) {
    usage.notes.push_back("truth.csv: goes on after the last estimate; " + spans);
  }
}

}  // namespace

LogUsage usage_of(const Log& log, const Replay& replay, const LandmarkSensorSpec& sensor) {
  LogUsage usage;
  add_sightings(usage, log, replay.last_usable_time(), sensor);
  add_truth(usage, log, replay.frames());
  return usage;
}

}  // namespace fuseloop
