#include "sim/sensors/landmark_sensor.hpp"

#include <fmt/format.h>

#include "sim/config/input_error.hpp"

namespace fuseloop {
namespace {

/// `world_from_ray` has its axis along the line of sight.
bool is_hidden(const World& world, const Transform& world_from_ray, double distance, Time now) {
  // A landmark may be fixed to the face of an obstacle.
  constexpr double kSurfaceDepth = 0.01;
  bool hidden = false;
  world.search(world_from_ray, {{}, {std::max(distance - kSurfaceDepth, 0.0), 0}}, now, 0,
               [&](std::uint32_t, const Piece&, double) { hidden = true; });
  return hidden;
}

}  // namespace

LandmarkSensor::LandmarkSensor(const LandmarkSensorSpec& spec, const LandmarkMap& map,
                               std::vector<Decoy> decoys, std::uint64_t seed)
    : spec_(spec),
      map_(map),
      decoys_(std::move(decoys)),
      landmark_noise_(seed, "landmarks.noise"),
      decoy_noise_(seed, "landmarks.decoy_noise"),
      clutter_(seed, "landmarks.clutter") {}

std::optional<LandmarkScan> LandmarkSensor::sample(const World& world, const Pose& world_from_robot,
                                                   Time now) {
  if (fault_.kind == Fault::Kind::dead) {
    sightings_.clear();
    last_counts_ = {};
    return std::nullopt;
  }
  if (fault_.kind != Fault::Kind::stuck) {
    look(world, Transform(world_from_robot * spec_.robot_from_sensor), now);
  }
  total_counts_.all += last_counts_.all;
  total_counts_.false_ones += last_counts_.false_ones;
  return LandmarkScan{now, sightings_};
}

void LandmarkSensor::look(const World& world, const Transform& world_from_sensor, Time now) {
  sightings_.clear();
  map_.for_each_within(world_from_sensor.origin, spec_.max_range, [&](std::size_t, Vec2 landmark) {
    sight(landmark, world, world_from_sensor, now, landmark_noise_);
  });
  const std::size_t true_ones = sightings_.size();

  for (const Decoy& decoy : decoys_) {
    sight(decoy.at(now), world, world_from_sensor, now, decoy_noise_);
  }
  const double clutter = now < burst_.until ? burst_.clutter : spec_.clutter;
  for (std::size_t left = clutter_.poisson(clutter); left > 0; --left) {
    const double distance = spec_.max_range * std::sqrt(clutter_.uniform());
    const double bearing = clutter_.uniform(-spec_.fov / 2, spec_.fov / 2);
    report(distance, bearing, clutter_);
  }

  if (sightings_.size() > kLargestScan) {
    throw InputError(
        fmt::format("sensors.landmarks: the scan at {} s has {} sightings, and the limit is {}; "
                    "lower max_range, or the numbers of landmarks and decoys",
                    to_seconds(now), sightings_.size(), kLargestScan));
  }
  last_counts_ = {sightings_.size(), sightings_.size() - true_ones};
  std::ranges::sort(sightings_, {},
                    [](Sighting sighting) { return std::pair(sighting.bearing, sighting.range); });
}

void LandmarkSensor::sight(Vec2 point, const World& world, const Transform& world_from_sensor,
                           Time now, RandomStream& noise) {
  const Vec2 offset = point - world_from_sensor.origin;
  const double distance = norm(offset);
  if (distance == 0 || distance > spec_.max_range) {
    return;
  }
  const double bearing = angle_of(world_from_sensor.to_local(point));
  if (std::abs(bearing) <= spec_.fov / 2 && noise.chance(spec_.detection_probability) &&
      !is_hidden(world, {world_from_sensor.origin, 1 / distance * offset}, distance, now)) {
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

}  // namespace fuseloop
