// All that there is but the robot: solids as exact geometry at any instant, and landmarks.
#pragma once

#include <compare>
#include <map>
#include <memory>
#include <string>

#include "fusion/core/landmarks.hpp"
#include "sim/world/decoy.hpp"
#include "sim/world/look.hpp"
#include "sim/world/shape_tree.hpp"
#include "sim/world/timed_path.hpp"

namespace fuseloop {

/// Shapes that move as one, or stand still together.
struct Body {
  std::vector<std::string> names;  ///< By the solids' owner.
  std::shared_ptr<const ShapeTree> tree;
  TimedPath path{};
  bool hidden = false;
  bool scripted = false;            ///< Events may hide, show or move it.
  std::vector<Look> looks{Look{}};  ///< As the names.
  bool pushes = false;

  /// It keeps to its path through the car, which it stops but does not shove.
  bool passes_through() const { return path.moves() && !pushes; }
  Transform world_from_body(Time time) const;
  /// No part of it is further from its origin.
  double radius() const;
};

struct SolidId {
  std::uint32_t body = 0;
  std::uint32_t solid = 0;

  friend auto operator<=>(SolidId, SolidId) = default;
};

class World {
 public:
  std::shared_ptr<const LandmarkMap> landmarks = std::make_shared<const LandmarkMap>();
  std::vector<Decoy> decoys;

  explicit World(std::vector<Body> bodies);

  std::span<const Body> bodies() const { return bodies_; }
  const std::string& name_of(SolidId id) const;
  const Look& look_of(SolidId id) const { return bodies_[id.body].looks[owner_of(id)]; }
  /// The body must exist.
  const Body& scripted(const std::string& name) const { return bodies_[scripted_.at(name)]; }
  /// From `time` on, no point of any body moves faster, unless it is moved again.
  double top_speed(Time time) const {
    return time < moves_end_ ? std::max(paths_speed_, moves_speed_) : paths_speed_;
  }

  void set_hidden(const std::string& name, bool hidden) {
    bodies_[scripted_.at(name)].hidden = hidden;
  }
  /// Replaces the body's path with a straight move that starts now. It keeps its heading if
  /// that of `to` is undefined.
  void move(const std::string& name, Pose to, Time now, Time duration);

  std::vector<SolidId> solids_at(Vec2 point, Time time) const;
  /// The first of them.
  std::optional<SolidId> solid_at(Vec2 point, Time time) const;

  /// Calls visit(body index, body) for the bodies that are there, and for which `is_wanted` holds
  /// of a box around their whole path. That saves working out where the others are.
  template <typename IsWanted, typename Visit>
  void for_bodies(IsWanted is_wanted, Visit visit) const {
    for (std::uint32_t index = 0; index < swept_bounds_.size(); ++index) {
      if (is_wanted(swept_bounds_[index]) && !bodies_[index].hidden) {
        visit(index, bodies_[index]);
      }
    }
  }

  /// ShapeTree::search over all bodies that are there: visit(body index, piece, gap).
  template <typename Visit>
  void search(const Transform& world_from_box, const Box& box, Time time, const double& reach,
              Visit visit) const {
    const Vec2 centre = world_from_box * box.centre();
    const double radius = norm(box.size()) / 2;
    for_bodies(
        [&](const Box& swept) { return swept.squared_distance(centre) <= square(reach + radius); },
        [&](std::uint32_t index, const Body& body) {
          body.tree->search(body.world_from_body(time).to_local(world_from_box), box, reach,
                            [&](const Piece& piece, double gap) { visit(index, piece, gap); });
        });
  }

 private:
  std::uint32_t owner_of(SolidId id) const {
    return bodies_[id.body].tree->shapes().solids[id.solid].owner;
  }
  /// Returns its top speed.
  double note_path(std::size_t index);

  std::vector<Body> bodies_;
  std::vector<Box> swept_bounds_;  // As the bodies.
  std::map<std::string, std::size_t> scripted_;
  double paths_speed_ = 0;
  double moves_speed_ = 0;
  Time moves_end_{};
};

}  // namespace fuseloop
