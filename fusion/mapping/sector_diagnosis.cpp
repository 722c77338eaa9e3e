#include "fusion/mapping/sector_diagnosis.hpp"

#include <fmt/format.h>

namespace fuseloop {
namespace {

constexpr double kPriorOdds = 1e-3;
constexpr double kMostOdds = 1e3;
/// Two ranges this close are the same reading, in metres.
constexpr double kResolution = 1e-6;
/// No one scan may multiply the odds by more, since a real sensor rounds its ranges.
constexpr double kStrongestEvidence = 12;
/// Evidence of a bias fades, so that a repaired sector is trusted again. In seconds.
constexpr double kForgivingTime = 20;
/// What moves no faster than this cannot cast suspicion on a sector, in m/s.
constexpr double kInnocentSpeed = 2;

double weighed(double odds, double likelihood_ratio) {
  return std::clamp(odds * likelihood_ratio, kPriorOdds, kMostOdds);
}

}  // namespace

SectorDiagnosis::SectorDiagnosis(const RobotSpec& robot)
    : rangers_(robot.rangers), sectors_(robot.rangers.sectors, {kPriorOdds, kPriorOdds}) {
  for (std::size_t edge = 0; edge <= rangers_.sectors; ++edge) {
    edges_.push_back(direction(rangers_.bearing(static_cast<double>(edge))));
  }
  previous_.scan.ranges.assign(rangers_.sectors, kUndefined);
}

double SectorDiagnosis::consistency(std::size_t sector) const {
  const Sector& state = sectors_[sector];
  return state.dead ? 0 : 1 / (1 + state.stuck_odds + state.biased_odds);
}

void SectorDiagnosis::publish(Signals& signals) const {
  for (std::size_t sector = 0; sector < sectors_.size(); ++sector) {
    signals.add(fmt::format("diagnosis.sector_{}", sector + 1), "",
                "The probability that the sector works. Below 0.5 its readings are ignored.",
                [this, sector] { return consistency(sector); });
  }
}

void SectorDiagnosis::observe(const PlacedScan& placed) {
  const Pose& mount = rangers_.robot_from_sensor;
  const Pose move =
      between(mount, between(previous_.odom_from_robot, placed.odom_from_robot) * mount);
  const double elapsed = to_seconds(placed.scan.taken - previous_.scan.taken);
  for (std::size_t sector = 0; sector < sectors_.size(); ++sector) {
    Sector& state = sectors_[sector];
    if (state.stuck_odds == kPriorOdds && state.biased_odds == kPriorOdds) {
      state.suspect_since = previous_.scan.taken;
    }
    state.dead = std::isnan(placed.scan.ranges[sector]);
    state.biased_odds = weighed(state.biased_odds, kForgivingTime / (kForgivingTime + elapsed));
    weigh_repeat(sector, placed.scan.ranges[sector], move);
  }
  for (std::size_t sector = 0; sector < sectors_.size(); ++sector) {
    weigh_handover(sector, placed.scan.ranges, move, elapsed);
  }
  previous_ = placed;
}

void SectorDiagnosis::weigh_repeat(std::size_t sector, double range, const Pose& move) {
  double& odds = sectors_[sector].stuck_odds;
  if (std::abs(range - previous_.scan.ranges[sector]) > kResolution) {
    odds = kPriorOdds;
  } else if (range > 0 && range < rangers_.max_range && squared_norm(move.position) > 1e-6) {
    // Without noise, a wall alongside or a circle round a post keeps a healthy range constant.
    const double right = dot(move.position, edges_[sector]);
    const double left = dot(move.position, edges_[sector + 1]);
    const double least_approach = right * left > 0 ? std::min(std::abs(right), std::abs(left)) : 0;
    const double spread = rangers_.noise + (move.heading == 0 ? least_approach : 0);
    odds = weighed(odds, std::clamp(spread / (100 * kResolution), 1.0, kStrongestEvidence));
  }
}

std::optional<std::size_t> SectorDiagnosis::neighbour(std::size_t sector, int side) const {
  const std::size_t count = sectors_.size();
  const bool at_edge = side < 0 ? sector == 0 : sector + 1 == count;
  if (at_edge && rangers_.fov < 2 * kPi) {
    return std::nullopt;
  }
  return (sector + (side < 0 ? count - 1 : 1)) % count;
}

void SectorDiagnosis::weigh_handover(std::size_t sector, std::span<const double> ranges,
                                     const Pose& move, double elapsed) {
  const double before = previous_.scan.ranges[sector];
  const double range = std::min(before, ranges[sector]);
  const double noise = 6 * rangers_.noise + 0.01;
  const double tolerance = noise + norm(move.position) + kInnocentSpeed * elapsed;
  if (!(std::abs(ranges[sector] - before) > tolerance) || range + tolerance > rangers_.max_range) {
    return;
  }
  // The obstacle has left for a neighbour, or has come from one, if its bearing changed little.
  const double swing = std::abs(move.heading) + (tolerance - noise) / range;
  const auto right = neighbour(sector, -1);
  const auto left = neighbour(sector, 1);
  if (!(swing < rangers_.sector_angle()) || !right || !left) {
    return;
  }
  const bool has_left = before < ranges[sector];
  const std::span<const double> witnesses = has_left ? ranges : previous_.scan.ranges;
  const double sweep =
      cross(move.position, edges_[sector] + edges_[sector + 1]) / 2 / range - move.heading;
  const std::size_t partner = (sweep > 0) == has_left ? *left : *right;

  double ratio = 1;
  if (witnesses[*right] > range + tolerance && witnesses[*left] > range + tolerance) {
    ratio = kStrongestEvidence;
  } else if (std::abs(witnesses[partner] - range) < noise + norm(move.position)) {
    ratio = 1 / kStrongestEvidence;
  }
  for (const std::size_t involved : {sector, partner}) {
    sectors_[involved].biased_odds = weighed(sectors_[involved].biased_odds, ratio);
  }
}

}  // namespace fuseloop
