#include "fusion/localization/scan_localizer.hpp"

#include <numeric>
#include <ranges>

#include "fusion/localization/posterior_grid.hpp"

namespace fuseloop {
namespace {

/// Even a known start gets some width, so that every covariance has an inverse.
constexpr double kLeastGuessSigma = 1e-3;
/// While the odometry is silent, only this many scans wait for it.
constexpr std::size_t kMostWaitingScans = 20'000;

Grid diagnosis_grid(const Diagnosis& diagnosis) {
  Grid grid{"localizer.diagnosis", {"sighting", {}}, {"range; bearing; outlier", {1, 2, 3}}, {}};
  for (std::size_t index = 0; index < diagnosis.scan.sightings.size(); ++index) {
    const auto [range, bearing] = diagnosis.scan.sightings[index];
    grid.rows.ticks.push_back(static_cast<double>(index + 1));
    grid.values.insert(grid.values.end(), {range, bearing, diagnosis.outlier_probabilities[index]});
  }
  return grid;
}

}  // namespace

void ScanLocalizer::Options::describe(Fields& fields, const RobotSpec& robot) {
  DeadReckoning::Options::describe(fields, robot);
  sensor = robot.landmark_sensor.value_or(LandmarkSensorSpec{});
  sensor.describe_errors(fields, Presence::optional);
}

ScanLocalizer::ScanLocalizer(const Options& options, const Briefing& briefing)
    : options_(options),
      map_(briefing.landmarks),
      first_belief_(
          PoseBelief{briefing.first_guess,
                     covariance_of(std::max(briefing.guess_sigma.position, kLeastGuessSigma),
                                   std::max(briefing.guess_sigma.heading, kLeastGuessSigma))} *
          PoseBelief{options.sensor.robot_from_sensor}),
      model_(options.sensor),
      coasting_(options, briefing) {}

void ScanLocalizer::observe(const OdometryReading& reading) {
  if (reading.taken <= ahead_.back().time) {
    return;
  }
  coasting_.observe(reading);
  ahead_.push_back({reading.taken, reading.state.pose});
  weigh_ready_scans();
  // No scan from before this can still arrive.
  const Time settled = reading.taken - options_.sensor.latency;
  while (ahead_.size() > 1 && ahead_[1].time < settled) {
    travel_to(ahead_[1].time);
  }
}

void ScanLocalizer::observe(const LandmarkScan& scan) {
  if (scan.taken < ahead_.front().time) {
    // The data sheet understates the latency. This scan is lost, but the next will be waited for.
    options_.sensor.latency = ahead_.back().time - scan.taken;
    return;
  }
  // A log cannot tell an empty scan from a lost one, so neither counts.
  if (scan.sightings.empty()) {
    return;
  }
  if (waiting_.size() == kMostWaitingScans) {
    waiting_.pop_front();
  }
  waiting_.push_back(scan);
  weigh_ready_scans();
}

void ScanLocalizer::weigh_ready_scans() {
  while (!waiting_.empty() && waiting_.front().taken <= ahead_.back().time) {
    weigh(waiting_.front());
    waiting_.pop_front();
  }
}

void ScanLocalizer::weigh(const LandmarkScan& scan) {
  travel_to(scan.taken);
  evidence_ = model_.weigh(scan.sightings);
  Fix fix = update(travel_.at_mount(options_.sensor.robot_from_sensor), evidence_);
  travel_ = {};
  travel_axis_ = direction(ahead_.front().odom_from_robot.heading);
  coast_from(fix);
  diagnosis_ = {scan, std::move(fix.outlier_probabilities)};
  announce(diagnosis_);
}

void ScanLocalizer::travel_to(Time time) {
  while (ahead_.front().time < time) {
    const Waymark from = ahead_.front();
    Waymark to = ahead_[1];
    if (to.time <= time) {
      ahead_.pop_front();
    } else {
      const double share = to_seconds(time - from.time) / to_seconds(to.time - from.time);
      to = {time, interpolated(from.odom_from_robot, to.odom_from_robot, share)};
      ahead_.front() = to;
    }
    const Eigen::Vector3d step = difference(to.odom_from_robot, from.odom_from_robot);
    travel_.add_step(unrotate({step.x(), step.y()}, travel_axis_), step.z(),
                     to_seconds(to.time - from.time), options_.odometry);
  }
}

void ScanLocalizer::coast_from(const Fix& fix) {
  const PoseBelief robot = fix.belief * PoseBelief{inverse(options_.sensor.robot_from_sensor)};
  const Pose& odom_from_robot = ahead_.front().odom_from_robot;
  Estimate estimate{.world_from_odom = robot.mean * inverse(odom_from_robot)};
  Eigen::Matrix3d::Map(estimate.covariance.data()) = robot.covariance;

  OdometrySpec odometry = options_.odometry;
  for (double* noise : {&odometry.distance_noise, &odometry.heading_noise, &odometry.turn_noise}) {
    *noise = norm({*noise, fix.slip});
  }
  coasting_ = DeadReckoning(odometry, estimate, odom_from_robot);
  for (const Waymark& waymark : ahead_ | std::views::drop(1)) {
    coasting_.observe({waymark.time, {waymark.odom_from_robot, {}}});
  }
}

void ScanLocalizer::publish(Signals& signals) const {
  signals.add("localizer.outlier_share", "",
              "The mean probability that a sighting of the last scan is an outlier.", [this] {
                const std::vector<double>& all = diagnosis_.outlier_probabilities;
                return all.empty() ? kUndefined
                                   : std::accumulate(all.begin(), all.end(), 0.0) /
                                         static_cast<double>(all.size());
              });
  signals.grids.push_back({.draw = [this] { return draw(); }, .is_slow = true});
}

std::vector<Grid> ScanLocalizer::draw() const {
  if (evidence_.observations.empty() || map_->points().empty()) {
    return {};
  }
  std::vector<Grid> grids =
      PosteriorGrid(evidence_, *map_, PosteriorGrid::Shape::for_drawing(evidence_, *map_)).grids();
  grids.push_back(diagnosis_grid(diagnosis_));
  return grids;
}

}  // namespace fuseloop
