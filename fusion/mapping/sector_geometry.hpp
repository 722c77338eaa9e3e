#pragma once

#include "fusion/core/situation.hpp"
#include "fusion/mapping/free_space_kernel.hpp"

namespace fuseloop {

/// Where one reading says that something is: on one of these points, or between two of them.
struct Arc {
  PointBlock points;
  double spacing = 0;
};

/// Turns scans into what they prove: wedges that are empty, and arcs that are not.
class SectorGeometry {
 public:
  /// How many standard deviations of noise and of drift are allowed for.
  static constexpr double kSigmas = 3;

  explicit SectorGeometry(const RangerSpec& rangers);

  const WedgeRays& rays() const { return rays_; }
  double range_doubt() const { return kSigmas * rangers_.noise; }

  /// Whether a disc lies in the field of view, near enough.
  bool is_in_view(const Transform& robot, Vec2 centre, double radius) const {
    const Vec2 local = robot_from_sensor_.to_local(robot.to_local(centre));
    return rangers_.fov == 2 * kPi || cross({local.x, std::abs(local.y)}, left_edge_) >= radius;
  }

  /// Fills `free`, whose storage is reused. A sector with no reading shows nothing.
  void free_space_of(const PlacedScan& placed, FreeSpaceScan& free) const;
  /// Makes the scan claim that all outside the field of view is free.
  void open_blind_side(FreeSpaceScan& free) const;
  /// Takes a sector out of a scan.
  void blank(FreeSpaceScan& free, std::size_t sector) const;
  /// Shortens the wedges that hold any of the arc, so that they stop before it.
  void cut_short(FreeSpaceScan& free, const Arc& arc) const;

  bool is_echo(double range) const { return range < rangers_.max_range; }
  Arc arc(const FreeSpaceScan& free, std::size_t sector, double range) const;

 private:
  RangerSpec rangers_;
  Transform robot_from_sensor_;
  Vec2 left_edge_;
  std::size_t wedges_per_sector_;
  std::size_t seeing_wedges_;
  WedgeRays rays_;
  std::vector<std::array<Vec2, PointBlock::kSize>> arc_directions_;
};

}  // namespace fuseloop
