// Where obstacles may be, for planning: the parts of each reading's arc that no other scan has seen
// through. The less of an arc is left, the surer it is that the obstacle is there. It lives in the
// odom frame, and holds a bounded number of arcs.
#pragma once

#include <utility>

#include "fusion/mapping/sight_memory.hpp"

namespace fuseloop {

struct Suspect {
  Vec2 at;
  double weight = 0;  ///< 1 for a certain obstacle.
};

class SuspectMap {
 public:
  explicit SuspectMap(const RobotSpec& robot);

  /// After the memory's own update.
  void update(const Situation& situation);
  /// Replaces the walls that are known beforehand. Scans wear these away like any others.
  void set_prior(std::span<const Segment> walls, const Pose& odom_from_world);
  /// Marks a place that the car has failed to get through, which no scan can clear.
  void add_block(Vec2 at);
  void forget_blocks();

  /// Those inside `area`.
  std::vector<Suspect> suspects(const Box& area) const;
  /// No suspect lies outside.
  const Box& bounds() const { return bounds_; }
  /// Holds all suspects that have come, gone or changed their weight since the last call.
  Box take_changes() { return std::exchange(changes_, {}); }

 private:
  struct Trace {
    Arc arc;
    Box bounds;
    PointMask alive = PointBlock::kAll;
    bool from_prior = false;

    void keep(PointMask points);
  };

  void add_scan(const PlacedScan& placed, const SightMemory& memory);
  void add(const Trace& trace);
  void settle_at(Vec2 place);
  bool is_explained(const Trace& trace, double tolerance) const;
  double weight(const Trace& trace) const;

  double width_;
  double sight_limit_;
  std::vector<Trace> traces_;  // The oldest first.
  Box bounds_;
  Box changes_;
  // A scan costs no more in a large map, since it meets only the traces in the neighbourhood.
  Box neighbourhood_;
  std::vector<std::size_t> neighbours_;
  std::size_t added_here_ = 0;
  std::vector<std::size_t> in_sight_;
  std::vector<Vec2> blocks_;
  FreeSpaceScan free_;
};

}  // namespace fuseloop
