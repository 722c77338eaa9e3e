#include "sim/sensors/landmark_sensor.hpp"

#include <map>

#include <fmt/format.h>

#include "sim/config/input_error.hpp"

namespace fuseloop {
namespace {

/// A landmark this near to a surface is on it.
constexpr double kSurfaceDepth = 0.01;
/// A cone or a pillar may be surveyed at its centre, but a shed hides what is deep inside it.
constexpr double kDeepestMount = 0.5;
constexpr double kCrossingRounding = 1e-6;

/// Where an edge meets the x axis, which it must.
double crossing_of(const Piece& edge) {
  const Vec2 along = edge.to - edge.from;
  return along.y == 0 ? std::min(edge.from.x, edge.to.x)
                      : edge.from.x - edge.from.y / along.y * along.x;
}

/// `world_from_ray` has its axis along the line of sight. That line may end in a solid, which then
/// bears the landmark, but may not come out of one. In a map, it may enter only one cell deep.
bool is_hidden(const World& world, const Transform& world_from_ray, double distance, Time now) {
  bool hidden = false;
  std::map<std::pair<std::uint32_t, std::uint32_t>, double> entries;  // By body and solid.
  const auto hides = [&](std::uint32_t body, const Piece& piece) {
    if (piece.is_disc()) {
      const double entry =
          piece.from.x - std::sqrt(std::max(square(piece.radius) - square(piece.from.y), 0.0));
      const double from_centre = norm(piece.from - Vec2{distance, 0});
      return from_centre > piece.radius + kSurfaceDepth ||
             (from_centre > kSurfaceDepth && distance - entry > kDeepestMount);
    }
    const Solid& solid = world.bodies()[body].tree->shapes().solids[piece.solid];
    const double crossing = crossing_of(piece);
    const double entry = entries.try_emplace({body, piece.solid}, crossing).first->second;
    return !solid.filled || std::abs(crossing - entry) > kCrossingRounding ||
           distance - crossing > std::min(solid.cell, kDeepestMount) - kCrossingRounding;
  };
  world.search(world_from_ray, {{}, {std::max(distance - kSurfaceDepth, 0.0), 0}}, now, 0,
               [&](std::uint32_t body, const Piece& piece, double) {
                 hidden = hidden || hides(body, piece);
               });
  return hidden;
}

}  // namespace

LandmarkSensor::LandmarkSensor(const LandmarkSensorSpec& spec, const SensorWiring& wiring)
    : Sensor("landmarks", spec, wiring),
      spec_(spec),
      landmark_noise_(wiring.seed, "landmarks.noise"),
      decoy_noise_(wiring.seed, "landmarks.decoy_noise"),
      clutter_(wiring.seed, "landmarks.clutter") {}

std::optional<LandmarkScan> LandmarkSensor::sample() {
  if (fault_.kind == Fault::Kind::dead) {
    sightings_.clear();
    last_counts_ = {};
    return std::nullopt;
  }
  if (fault_.kind != Fault::Kind::stuck) {
    look(Transform(vehicle().pose_at(now()) * spec_.robot_from_sensor));
  }
  total_counts_.all += last_counts_.all;
  total_counts_.false_ones += last_counts_.false_ones;
  return LandmarkScan{now(), sightings_};
}

void LandmarkSensor::look(const Transform& world_from_sensor) {
  sightings_.clear();
  world().landmarks->for_each_within(
      world_from_sensor.origin, spec_.max_range,
      [&](std::size_t, Vec2 landmark) { sight(landmark, world_from_sensor, landmark_noise_); });
  const std::size_t true_ones = sightings_.size();

  for (const Decoy& decoy : world().decoys) {
    sight(decoy.at(now()), world_from_sensor, decoy_noise_);
  }
  const double clutter = now() < burst_.until ? burst_.clutter : spec_.clutter;
  for (std::size_t left = clutter_.poisson(clutter); left > 0; --left) {
    const double distance = spec_.max_range * std::sqrt(clutter_.uniform());
    const double bearing = clutter_.uniform(-spec_.fov / 2, spec_.fov / 2);
    report(distance, bearing, clutter_);
  }

  if (sightings_.size() > kLargestScan) {
    throw InputError(
        fmt::format("sensors.landmarks: the scan at {} s has {} sightings, and the limit is {}; "
                    "lower max_range, or the numbers of landmarks and decoys",
                    to_seconds(now()), sightings_.size(), kLargestScan));
  }
  last_counts_ = {sightings_.size(), sightings_.size() - true_ones};
  std::ranges::sort(sightings_, {},
                    [](Sighting sighting) { return std::pair(sighting.bearing, sighting.range); });
}

void LandmarkSensor::sight(Vec2 point, const Transform& world_from_sensor, RandomStream& noise) {
  const Vec2 offset = point - world_from_sensor.origin;
  const double distance = norm(offset);
  if (distance == 0 || distance > spec_.max_range) {
    return;
  }
  const double bearing = angle_of(world_from_sensor.to_local(point));
  if (std::abs(bearing) <= spec_.fov / 2 && noise.chance(spec_.detection_probability) &&
      !is_hidden(world(), {world_from_sensor.origin, 1 / distance * offset}, distance, now())) {
    report(distance, bearing, noise);
  }
}

// Clutter gets noise too, or a range beyond the limit would mark a sighting as true.
void LandmarkSensor::report(double distance, double bearing, RandomStream& noise) {
  const double range = distance * spec_.range_per_metre(bearing);
  const double bias = fault_.kind == Fault::Kind::biased ? fault_.bias : 0;
  sightings_.push_back({std::max(range + bias + spec_.range_sigma(range) * noise.normal(), 0.0),
                        wrap_angle(bearing + spec_.bearing_noise * noise.normal())});
}

double LandmarkSensor::false_share() const {
  const auto [all, false_ones] = total_counts_;
  return all > 0 ? static_cast<double>(false_ones) / static_cast<double>(all) : kUndefined;
}

void LandmarkSensor::publish(Signals& signals) const {
  signals.add("scan.sightings", "", "How many the last scan had.",
              [this] { return static_cast<double>(last_counts_.all); });
  signals.add("scan.false_sightings", "", "How many of those were of no landmark.",
              [this] { return static_cast<double>(last_counts_.false_ones); });
  signals.add("scan.false_share", "", "False sightings over all sightings, so far.",
              [this] { return false_share(); });
  publish_count(signals, "scan");
}

}  // namespace fuseloop
