#include "fusion/mapping/sector_geometry.hpp"

namespace fuseloop {
namespace {

constexpr float kEndless = std::numeric_limits<float>::infinity();

}  // namespace

SectorGeometry::SectorGeometry(const RangerSpec& rangers)
    : rangers_(rangers),
      robot_from_sensor_(rangers.robot_from_sensor),
      left_edge_(direction(rangers.fov / 2)),
      wedges_per_sector_(rangers.sector_angle() > kPi ? 2 : 1),
      seeing_wedges_(rangers.sectors * wedges_per_sector_),
      arc_directions_(rangers.sectors) {
  const auto add_ray = [&](double bearing) {
    const Vec2 ray = direction(bearing);
    rays_.push_back({static_cast<float>(ray.x), static_cast<float>(ray.y)});
  };
  for (std::size_t i = 0; i <= seeing_wedges_; ++i) {
    add_ray(rangers.bearing(static_cast<double>(i) / static_cast<double>(wedges_per_sector_)));
  }
  if (rangers.fov < kPi) {
    add_ray(kPi);
  }
  if (rangers.fov < 2 * kPi) {
    rays_.push_back(rays_.front());
  }

  for (std::size_t sector = 0; sector < rangers.sectors; ++sector) {
    for (std::size_t i = 0; i < PointBlock::kSize; ++i) {
      const double share = (static_cast<double>(i) + 0.5) / PointBlock::kSize;
      arc_directions_[sector][i] = direction(rangers.bearing(static_cast<double>(sector) + share));
    }
  }
}

void SectorGeometry::free_space_of(const PlacedScan& placed, FreeSpaceScan& free) const {
  free.odom_from_sensor = Transform(placed.odom_from_robot) * robot_from_sensor_;
  free.doubt = 0;
  free.depths.assign(rays_.size() - 1, -kEndless);
  for (std::size_t wedge = 0; wedge < seeing_wedges_; ++wedge) {
    if (const double range = placed.scan.ranges[wedge / wedges_per_sector_]; range > 0) {
      free.depths[wedge] = static_cast<float>(range - range_doubt());
    }
  }
}

void SectorGeometry::open_blind_side(FreeSpaceScan& free) const {
  std::ranges::fill(std::span(free.depths).subspan(seeing_wedges_), kEndless);
}

void SectorGeometry::blank(FreeSpaceScan& free, std::size_t sector) const {
  std::ranges::fill(std::span(free.depths).subspan(sector * wedges_per_sector_, wedges_per_sector_),
                    -kEndless);
}

void SectorGeometry::cut_short(FreeSpaceScan& free, const Arc& arc) const {
  const double doubt = static_cast<double>(free.doubt) + range_doubt() + arc.spacing / 2;
  stop_short_of(arc.points, static_cast<float>(doubt), rays_, free);
}

Arc SectorGeometry::arc(const FreeSpaceScan& free, std::size_t sector, double range) const {
  Arc arc{.points = {}, .spacing = range * rangers_.sector_angle() / PointBlock::kSize};
  arc.points.origin = free.odom_from_sensor.origin;
  for (std::size_t i = 0; i < PointBlock::kSize; ++i) {
    arc.points.set(i, free.odom_from_sensor * (range * arc_directions_[sector][i]));
  }
  return arc;
}

}  // namespace fuseloop
