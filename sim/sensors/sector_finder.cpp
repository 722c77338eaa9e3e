#include "sim/sensors/sector_finder.hpp"

namespace fuseloop {

SectorFinder::SectorFinder(const RangerSpec& spec)
    : wedges_per_sector_(static_cast<std::size_t>(std::ceil(spec.sector_angle() / 2))),
      max_range_(spec.max_range) {
  wedges_.count = spec.sectors * wedges_per_sector_;
  const auto edge = [&](std::size_t index) {
    // A full turn closes on the very same ray.
    const std::size_t wrapped = spec.fov >= 2 * kPi ? index % wedges_.count : index;
    return direction(
        spec.bearing(static_cast<double>(wrapped) / static_cast<double>(wedges_per_sector_)));
  };
  for (std::size_t i = 0; i < wedges_.count; ++i) {
    wedges_.right_x[i] = edge(i).x;
    wedges_.right_y[i] = edge(i).y;
    wedges_.left_x[i] = edge(i + 1).x;
    wedges_.left_y[i] = edge(i + 1).y;
  }
}

std::vector<double> SectorFinder::measure(const World& world, const Transform& world_from_sensor,
                                          Time time) const {
  Wedges::Lanes squared_distances{};
  std::fill_n(squared_distances.begin(), wedges_.count, square(max_range_));
  world.for_bodies(
      [&](const Box& swept) {
        return swept.squared_distance(world_from_sensor.origin) <= square(max_range_);
      },
      [&](std::uint32_t /*index*/, const Body& body) {
        find_nearest_in_wedges(*body.tree, body.world_from_body(time).to_local(world_from_sensor),
                               wedges_, squared_distances);
      });

  std::vector<double> ranges(wedges_.count / wedges_per_sector_);
  for (std::size_t sector = 0; sector < ranges.size(); ++sector) {
    ranges[sector] = std::sqrt(std::ranges::min(
        std::span(squared_distances).subspan(sector * wedges_per_sector_, wedges_per_sector_)));
  }
  return ranges;
}

}  // namespace fuseloop
