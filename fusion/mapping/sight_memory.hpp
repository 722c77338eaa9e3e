// The space that the rangers have shown to be free. A reading proves its whole wedge empty, so the
// memory is simply the last thousand scans, with no grid to round them to.
//
// It lives in the odom frame, where no jump of the localiser reaches it. A scan's wedges shrink by
// the range noise, and older scans get a wider safety margin, since odometry drifts. An echo
// from space that was seen free means that something has moved, and cuts the older wedges short.
#pragma once

#include <deque>
#include <optional>

#include "fusion/core/signals.hpp"
#include "fusion/mapping/body_cover.hpp"
#include "fusion/mapping/drift.hpp"
#include "fusion/mapping/memory_options.hpp"
#include "fusion/mapping/mover_tracker.hpp"

namespace fuseloop {

/// Adds the poses along an arc from the last one, in equal steps.
void extend_by_arc(std::vector<Transform>& path, double length, double curvature, int steps);

class SightMemory {
 public:
  SightMemory(const MemoryOptions& options, const RobotSpec& robot);
  SightMemory(const SightMemory&) = delete;
  SightMemory& operator=(const SightMemory&) = delete;

  /// Once a cycle, before any question.
  void update(const Situation& situation);
  /// Withdraws what a sector has claimed since `since`.
  void distrust(std::size_t sector, Time since);

  /// Whether the body stays in space seen free along a path near the car. It is taken to fit at
  /// the first pose. The poses are in the odom frame, and at most body().step apart at any corner.
  /// A planner may leave out what will be in view from a pose that the car is yet to take.
  bool holds(std::span<const Transform> path, double extra_margin = 0,
             const std::optional<Transform>& viewpoint = {}) const;
  /// The points of the arc at which its obstacle may still be.
  PointMask unrefuted(const Arc& arc) const;

  const MoverTracker& movers() const { return movers_; }
  std::vector<Sketch> sketch() const;
  const MemoryOptions& options() const { return options_; }
  const SectorGeometry& geometry() const { return geometry_; }
  const BodyCover& body() const { return body_; }

 private:
  struct Entry {
    FreeSpaceScan free;
    Drift drift;
    Time taken{};

    Vec2 place() const { return free.odom_from_sensor.origin; }
  };

  void remember(const PlacedScan& placed);
  void find_movers(const PlacedScan& placed, const FreeSpaceScan& free);
  void cut_short(const Arc& arc);
  void select_scans(const CarState& car);
  void find_nearby(Vec2 place, double within);
  void select_witnesses();
  bool all_seen(const PointBlock& block, PointMask points, float radius) const;
  PointMask trusted_at_start(const FreeSpaceScan& first, const PointBlock& block, PointMask points,
                             float radius) const;

  MemoryOptions options_;
  RobotSpec robot_;
  SectorGeometry geometry_;
  BodyCover body_;

  Drift drift_;
  double driven_ = 0;
  Pose last_scan_pose_;
  Pose last_kept_pose_;
  std::deque<Entry> entries_;  // The newest first. It stays only if the car has moved on enough.
  bool newest_stays_ = false;
  FreeSpaceScan fresh_;
  std::optional<FreeSpaceScan> at_start_;
  std::deque<Entry*> shortlist_;  // In the same order.
  Vec2 shortlisted_at_;
  double shortlisted_within_ = 0;
  std::vector<Entry*> nearby_;
  std::vector<const FreeSpaceScan*> selected_;  // Those near enough to cover a path from here.
  mutable FreeSpaceTable older_;  // All of those but the newest, once they are needed.
  std::vector<const FreeSpaceScan*> witnesses_;  // Those that arcs are checked against.
  std::size_t cycles_ = 0;
  MoverTracker movers_;
  std::vector<bool> intruding_;
};

}  // namespace fuseloop
