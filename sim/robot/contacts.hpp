// What the robot's body touches, from exact geometry. Box2D plays no part in it.
#pragma once

#include <functional>
#include <map>

#include "sim/world/world.hpp"

namespace fuseloop {

class Contacts {
 public:
  /// A gap this small is a collision, in metres.
  static constexpr double kTouchingGap = 1e-4;
  /// A contact lasts until the gap is this wide again, so that a scrape counts once.
  static constexpr double kReleasingGap = 0.02;

  Contacts(const Box& footprint, const World& world) : footprint_(footprint), world_(world) {}

  /// Returns the solids that it has begun to touch. `after_jump` says that the robot or an obstacle
  /// has not moved continuously since the last call.
  std::vector<SolidId> measure(const Pose& pose, Time now, bool after_jump);

  /// For how many of the next `seconds` no contact can come and go unseen, if no point of the body
  /// moves faster than `speed`.
  double safe_time(const Pose& pose, Time now, double speed, double seconds) const;

  /// Infinite in an empty world, and 0 on or inside a solid.
  double clearance() const { return clearance_; }
  bool is_empty() const { return touched_.empty(); }
  /// Such a solid stops a car that drives into it, but never shoves it. So Box2D is not told of it.
  bool passes_through(SolidId solid) const;
  /// Whether one of those stops the car from driving at this signed speed.
  bool holds(double speed) const { return speed > 0 ? held_ahead_ : held_behind_; }
  bool is_pushed() const { return is_pushed_; }
  /// Whether a solid that overlapped the car has come clear in the last call of measure().
  bool has_released() const { return has_released_; }

 private:
  /// By solid: whether it has come to overlap the car, by a jump or by closing over it.
  using Touched = std::map<SolidId, bool>;

  void note_piece(SolidId solid, const Piece& piece, double gap, bool after_jump, Touched& touched);
  bool may_be_inside() const;

  Box footprint_;
  const World& world_;
  Touched touched_;
  double clearance_ = kInfinity;
  bool held_ahead_ = false;
  bool held_behind_ = false;
  bool is_pushed_ = false;
  bool has_released_ = false;
};

}  // namespace fuseloop
