#include "fusion/mapping/sensor_health.hpp"

#include <fmt/format.h>

namespace fuseloop {
namespace {

constexpr double kPriorOdds = 1e-3;
constexpr double kMostOdds = 1e3;
/// Two ranges this close are the same reading, in metres.
constexpr double kResolution = 1e-6;
/// How much likelier each finding is from a faulty sector than from a sound one.
constexpr double kRepeatRatio = 12;
constexpr double kDisagreementRatio = 300;
constexpr double kDoubtfulDisagreementRatio = 20;
constexpr double kAgreementRatio = 0.05;
/// Evidence of a bias fades, so that a repaired sector is trusted again. In seconds.
constexpr double kForgivingTime = 25;

double weighed(double odds, double likelihood_ratio) {
  return std::clamp(odds * likelihood_ratio, kPriorOdds, kMostOdds);
}

}  // namespace

SensorHealth::SensorHealth(const RobotSpec& robot, double mover_speed)
    : rangers_(robot.rangers),
      mover_speed_(mover_speed),
      sectors_(robot.rangers.sectors, {kPriorOdds, kPriorOdds}) {
  for (std::size_t sector = 0; sector < rangers_.sectors; ++sector) {
    middles_.push_back(direction(rangers_.bearing(static_cast<double>(sector) + 0.5)));
  }
  previous_.scan.ranges.assign(rangers_.sectors, kUndefined);
}

double SensorHealth::consistency(std::size_t sector) const {
  const Sector& state = sectors_[sector];
  return state.dead ? 0 : 1 / (1 + state.stuck_odds + state.biased_odds);
}

std::string SensorHealth::change_text(std::size_t sector, bool trusted) {
  return fmt::format("sector {} is {}", sector + 1, trusted ? "trusted again" : "distrusted");
}

void SensorHealth::publish(Signals& signals) const {
  for (std::size_t sector = 0; sector < sectors_.size(); ++sector) {
    signals.add(fmt::format("diagnosis.sector_{}", sector + 1), "",
                "The probability that the sector works. Below 0.5 its readings are ignored.",
                [this, sector] { return consistency(sector); });
    for (const bool trusted : {false, true}) {
      signals.add_event(EventKind::sensor_health, change_text(sector, trusted),
                        [=, this] { return (consistency(sector) >= 0.5) == trusted ? 1 : 0; });
    }
  }
}

void SensorHealth::observe(const PlacedScan& placed) {
  const Pose& mount = rangers_.robot_from_sensor;
  const Pose move = between(previous_.odom_from_robot * mount, placed.odom_from_robot * mount);
  const double elapsed = to_seconds(placed.scan.taken - previous_.scan.taken);
  std::vector<Handover> handovers;
  for (std::size_t sector = 0; sector < sectors_.size(); ++sector) {
    Sector& state = sectors_[sector];
    if (state.stuck_odds == kPriorOdds && state.biased_odds == kPriorOdds) {
      state.suspect_since = previous_.scan.taken;
    }
    state.dead = std::isnan(placed.scan.ranges[sector]);
    state.biased_odds = weighed(state.biased_odds, kForgivingTime / (kForgivingTime + elapsed));
    weigh_repeat(sector, placed.scan.ranges[sector], move);
    if (const auto handover = find_handover(sector, placed.scan.ranges, move, elapsed)) {
      handovers.push_back(*handover);
    }
  }
  // Several disagreements at once mean that the world has jumped, not that sectors have failed.
  if (std::ranges::count(handovers, kDisagreementRatio, &Handover::ratio) < 2) {
    for (const Handover& handover : handovers) {
      weigh(handover);
    }
  }
  previous_ = placed;
}

void SensorHealth::weigh_repeat(std::size_t sector, double range, const Pose& move) {
  // Without noise, a wall alongside keeps a sound range constant for as long as the car goes
  // straight.
  const bool should_change = rangers_.noise > 100 * kResolution ? norm(move.position) > 1e-3
                                                                : std::abs(move.heading) > 0.01;
  double& odds = sectors_[sector].stuck_odds;
  if (std::abs(range - previous_.scan.ranges[sector]) > kResolution) {
    odds = kPriorOdds;
  } else if (should_change && range > 0 && range < rangers_.max_range) {
    odds = weighed(odds, kRepeatRatio);
  }
}

std::optional<SensorHealth::Handover> SensorHealth::find_handover(std::size_t sector,
                                                                  std::span<const double> ranges,
                                                                  const Pose& move,
                                                                  double elapsed) const {
  const double before = previous_.scan.ranges[sector];
  const double range = std::min(before, ranges[sector]);
  const double own_change = 6 * rangers_.noise + 0.01 + norm(move.position);
  const double tolerance = own_change + mover_speed_ * elapsed;
  const bool jumped =
      std::abs(ranges[sector] - before) > tolerance && range + tolerance < rangers_.max_range;

  // The obstacle has left for a neighbour, or has come from one, if its bearing changed little.
  const std::size_t count = sectors_.size();
  const bool has_neighbours = rangers_.fov == 2 * kPi || (sector > 0 && sector + 1 < count);
  if (!jumped || !has_neighbours ||
      std::abs(move.heading) + tolerance / range > rangers_.sector_angle()) {
    return std::nullopt;
  }
  const std::size_t right = (sector + count - 1) % count;
  const std::size_t left = (sector + 1) % count;
  const bool has_gone = before < ranges[sector];
  const bool sweeps_left = cross(move.position, middles_[sector]) / range > move.heading;
  const std::size_t partner = sweeps_left == has_gone ? left : right;

  const std::span<const double> witnesses = has_gone ? ranges : previous_.scan.ranges;
  if (std::abs(witnesses[partner] - range) < own_change) {
    return Handover{sector, partner, kAgreementRatio};
  }
  // Only a moving thing goes the other way, and something nearer there could be hiding it.
  const double other = witnesses[partner == left ? right : left];
  if (witnesses[partner] > range + tolerance && std::abs(other - range) > tolerance) {
    return Handover{sector, partner,
                    other > range ? kDisagreementRatio : kDoubtfulDisagreementRatio};
  }
  return std::nullopt;
}

void SensorHealth::weigh(const Handover& handover) {
  // A partner that is known to be faulty explains a disagreement away.
  const auto ratio = [&](std::size_t other) {
    const double sound = consistency(other);
    return handover.ratio < 1 ? handover.ratio : 1 / (1 - sound + sound / handover.ratio);
  };
  const double first_ratio = ratio(handover.partner);
  const double second_ratio = ratio(handover.sector);
  double& first = sectors_[handover.sector].biased_odds;
  double& second = sectors_[handover.partner].biased_odds;
  first = weighed(first, first_ratio);
  second = weighed(second, second_ratio);
}

}  // namespace fuseloop
