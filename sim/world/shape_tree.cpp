#include "sim/world/shape_tree.hpp"

#include <tuple>

namespace fuseloop {
namespace {

constexpr std::size_t kLeafSize = 4;

/// A total order, so that every standard library builds the same tree.
auto order_along(bool by_x) {
  return [by_x](const Piece& a, const Piece& b) {
    const auto middle = [by_x](const Piece& p) {
      return by_x ? p.from.x + p.to.x : p.from.y + p.to.y;
    };
    if (middle(a) != middle(b)) {
      return middle(a) < middle(b);
    }
    return std::tie(a.solid, a.from.x, a.from.y, a.to.x, a.to.y) <
           std::tie(b.solid, b.from.x, b.from.y, b.to.x, b.to.y);
  };
}

/// Whether the edge crosses the ray from `point` towards +x. A shared end counts once.
bool crosses_ray(const Piece& edge, Vec2 point) {
  const bool rises = edge.to.y > point.y;
  return (edge.from.y > point.y) != rises &&
         (cross(edge.to - edge.from, point - edge.from) > 0) == rises;
}

}  // namespace

ShapeTree::ShapeTree(Shapes shapes) : shapes_(std::move(shapes)) {
  if (!shapes_.pieces.empty()) {
    nodes_.reserve(2 * (shapes_.pieces.size() / kLeafSize + 1));  // All leaves but one are full.
    nodes_.emplace_back();
    split(0, 0, shapes_.pieces.size());
  }
}

void ShapeTree::split(std::size_t node, std::size_t first, std::size_t count) {
  const std::span pieces = std::span(shapes_.pieces).subspan(first, count);
  Box bounds;
  Box middles;
  for (const Piece& piece : pieces) {
    bounds = bounds.joined(piece.bounds());
    middles = middles.joined(piece.from + piece.to);
  }
  const auto order = order_along(middles.size().x >= middles.size().y);
  if (count <= kLeafSize) {
    std::ranges::sort(pieces, order);
    nodes_[node] = {bounds, static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(count)};
    return;
  }

  const std::size_t half = (count + kLeafSize) / (2 * kLeafSize) * kLeafSize;
  std::ranges::nth_element(pieces, pieces.begin() + static_cast<std::ptrdiff_t>(half), order);
  const std::size_t children = nodes_.size();
  nodes_.resize(children + 2);
  nodes_[node] = {bounds, static_cast<std::uint32_t>(children), 0};
  split(children, first, half);
  split(children + 1, first + half, count - half);
}

std::set<std::uint32_t> ShapeTree::solids_at(Vec2 point) const {
  // The solids whose outline the ray has crossed an odd number of times.
  std::set<std::uint32_t> around;
  descend(
      point,
      [&](const Box& bounds) {
        return bounds.low.y <= point.y && point.y <= bounds.high.y && point.x <= bounds.high.x;
      },
      [&](const Piece& piece) {
        const bool counts = piece.is_disc()
                                ? norm(piece.from - point) <= piece.radius
                                : shapes_.solids[piece.solid].filled && crosses_ray(piece, point);
        if (counts && around.erase(piece.solid) == 0) {
          around.insert(piece.solid);
        }
      });
  return around;
}

}  // namespace fuseloop
