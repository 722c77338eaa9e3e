// A bounding-volume hierarchy over shapes. It is built once and never changes, so runs can share
// it, and a query costs the logarithm of the world's size.
#pragma once

#include <set>

#include "sim/world/shapes.hpp"

namespace fuseloop {

class ShapeTree {
 public:
  /// A leaf has `count` pieces from `first` on. Any other node has two children from `first` on.
  struct Node {
    Box bounds;
    std::uint32_t first = 0;
    std::uint32_t count = 0;
  };
  /// More than enough, since the tree is balanced.
  static constexpr std::size_t kDeepest = 64;

  explicit ShapeTree(Shapes shapes);

  /// The root comes first. There are none if there are no pieces.
  std::span<const Node> nodes() const { return nodes_; }
  std::span<const Piece> pieces(const Node& leaf) const {
    return std::span(shapes_.pieces).subspan(leaf.first, leaf.count);
  }
  const Shapes& shapes() const { return shapes_; }
  Box bounds() const { return nodes_.empty() ? Box{} : nodes_.front().bounds; }

  /// The solids that have `point` inside them.
  std::set<std::uint32_t> solids_at(Vec2 point) const;

  /// Calls visit(piece, gap) for the pieces within `reach` of a rectangle at a pose. The piece is
  /// given in the rectangle's frame. `visit` may shorten `reach` as the search goes.
  template <typename Visit>
  void search(const Transform& tree_from_box, const Box& box, const double& reach,
              Visit visit) const {
    const Vec2 centre = tree_from_box * box.centre();
    const double radius = norm(box.size()) / 2;
    descend(
        centre,
        [&](const Box& bounds) {
          return bounds.squared_distance(centre) <= square(reach + radius);
        },
        [&](Piece piece) {
          piece.from = tree_from_box.to_local(piece.from);
          piece.to = tree_from_box.to_local(piece.to);
          if (const double gap = gap_between(box, piece); gap <= reach) {
            visit(piece, gap);
          }
        });
  }

  /// The children of an inner node, the nearer to `point` first.
  std::array<std::uint32_t, 2> children_from(const Node& node, Vec2 point) const {
    const bool swap = nodes_[node.first + 1].bounds.squared_distance(point) <
                      nodes_[node.first].bounds.squared_distance(point);
    return {node.first + (swap ? 1 : 0), node.first + (swap ? 0 : 1)};
  }

 private:
  void split(std::size_t node, std::size_t first, std::size_t count);

  template <typename Enter, typename Visit>
  void descend(Vec2 from, Enter enter, Visit visit) const {
    std::array<std::uint32_t, kDeepest> stack;
    stack[0] = 0;
    for (std::size_t size = nodes_.empty() ? 0 : 1; size > 0;) {
      const Node& node = nodes_[stack[--size]];
      if (!enter(node.bounds)) {
        continue;
      }
      if (node.count > 0) {
        std::ranges::for_each(pieces(node), visit);
      } else {
        const auto [nearer, farther] = children_from(node, from);
        stack[size++] = farther;
        stack[size++] = nearer;
      }
    }
  }

  Shapes shapes_;
  std::vector<Node> nodes_;
};

}  // namespace fuseloop
