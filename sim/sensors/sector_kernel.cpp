#include "sim/sensors/sector_kernel.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/sensors/sector_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fuseloop::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<double, 8>;
using Reals = hn::Vec<Tag>;
constexpr Tag kTag;

/// Covers rounding, in metres: in the pruning of nodes, and for a surface that touches the apex.
constexpr double kSlack = 1e-9;

HWY_INLINE Reals all(double value) { return hn::Set(kTag, value); }

/// How far `point` lies to the left of the rays with the directions (x, y).
HWY_INLINE Reals left_of(Reals x, Reals y, Vec2 point) {
  return hn::Sub(hn::Mul(x, all(point.y)), hn::Mul(y, all(point.x)));
}

HWY_INLINE Reals along(Reals x, Reals y, Vec2 point) {
  return hn::Add(hn::Mul(x, all(point.x)), hn::Mul(y, all(point.y)));
}

/// Whether any of the box, which is relative to the apex, lies to the left of each ray's line.
HWY_INLINE auto reaches_left_of(Reals x, Reals y, Vec2 centre, Vec2 half) {
  const Reals extent = along(hn::Abs(y), hn::Abs(x), half);
  return hn::Ge(hn::Add(left_of(x, y, centre), extent), all(-kSlack));
}

/// Narrows the span [first, last] of an edge to the part that lies to the left of each ray's line.
HWY_INLINE void clip(Reals x, Reals y, Vec2 from, Vec2 to, Reals& first, Reals& last) {
  const Reals at_from = left_of(x, y, from);
  const Reals at_to = left_of(x, y, to);
  const auto from_outside = hn::Lt(at_from, all(0));
  const auto to_outside = hn::Lt(at_to, all(0));
  const Reals crossing = hn::Div(at_from, hn::Sub(at_from, at_to));
  const Reals entry = hn::IfThenElse(to_outside, all(2), crossing);
  first = hn::IfThenElse(from_outside, hn::Max(first, entry), first);
  last = hn::IfThenElse(hn::AndNot(from_outside, to_outside), hn::Min(last, crossing), last);
}

/// Where each ray enters a disc that does not hold the apex; infinite if it misses.
HWY_INLINE Reals ray_to_disc(Reals x, Reals y, Vec2 centre, double radius) {
  const Reals ahead = along(x, y, centre);
  const Reals aside = left_of(x, y, centre);
  const Reals squared_depth = hn::Sub(all(square(radius)), hn::Mul(aside, aside));
  const auto hits = hn::And(hn::Ge(squared_depth, all(0)), hn::Gt(ahead, all(0)));
  const Reals entry = hn::Sub(ahead, hn::Sqrt(hn::Abs(squared_depth)));
  return hn::IfThenElse(hits, entry, all(kInfinity));
}

// In what follows, a wedge is all that lies to the left both of its right edge (rx, ry) and of its
// reversed left edge (lx, ly).

HWY_INLINE Reals squared_distance_to_edge(Reals rx, Reals ry, Reals lx, Reals ly, Vec2 from,
                                          Vec2 to) {
  const Vec2 span = to - from;
  const double nearest = nearest_share(from, to, {});
  if (squared_norm(from + nearest * span) <= square(kSlack)) {
    return all(0);
  }
  Reals first = all(0);
  Reals last = all(1);
  clip(rx, ry, from, to, first, last);
  clip(lx, ly, from, to, first, last);
  const Reals share = hn::Min(hn::Max(all(nearest), first), last);
  const Reals x = hn::Add(all(from.x), hn::Mul(share, all(span.x)));
  const Reals y = hn::Add(all(from.y), hn::Mul(share, all(span.y)));
  return hn::IfThenElse(hn::Le(first, last), hn::Add(hn::Mul(x, x), hn::Mul(y, y)), all(kInfinity));
}

HWY_INLINE Reals squared_distance_to_disc(Reals rx, Reals ry, Reals lx, Reals ly, Vec2 centre,
                                          double radius) {
  const double nearest = norm(centre) - radius;
  if (nearest <= kSlack) {
    return all(0);
  }
  const auto holds_centre =
      hn::And(hn::Ge(left_of(rx, ry, centre), all(0)), hn::Ge(left_of(lx, ly, centre), all(0)));
  const Reals on_edge = hn::Min(ray_to_disc(rx, ry, centre, radius),
                                ray_to_disc(hn::Neg(lx), hn::Neg(ly), centre, radius));
  const Reals distance = hn::IfThenElse(holds_centre, all(nearest), on_edge);
  return hn::Mul(distance, distance);
}

HWY_INLINE Reals search_tree(const ShapeTree& tree, Vec2 apex, Reals rx, Reals ry, Reals lx,
                             Reals ly, Reals best) {
  std::array<std::uint32_t, ShapeTree::kDeepest> stack;
  stack[0] = 0;
  for (std::size_t size = tree.nodes().empty() ? 0 : 1; size > 0;) {
    const ShapeTree::Node& node = tree.nodes()[stack[--size]];
    const Box box{node.bounds.low - apex, node.bounds.high - apex};
    const Vec2 half = 0.5 * box.size();
    const auto in_wedge = hn::And(reaches_left_of(rx, ry, box.centre(), half),
                                  reaches_left_of(lx, ly, box.centre(), half));
    const auto near_enough = hn::Lt(all(box.grown(kSlack).squared_distance({})), best);
    if (hn::AllFalse(kTag, hn::And(in_wedge, near_enough))) {
      continue;
    }
    if (node.count == 0) {
      const auto [nearer, farther] = tree.children_from(node, apex);
      stack[size++] = farther;
      stack[size++] = nearer;
      continue;
    }
    for (const Piece& piece : tree.pieces(node)) {
      const Vec2 from = piece.from - apex;
      best = hn::Min(best, piece.is_disc()
                               ? squared_distance_to_disc(rx, ry, lx, ly, from, piece.radius)
                               : squared_distance_to_edge(rx, ry, lx, ly, from, piece.to - apex));
    }
  }
  return best;
}

void find_nearest_lanes(const ShapeTree& tree, const Transform& tree_from_apex,
                        const Wedges& wedges, Wedges::Lanes& squared_distances) {
  const Vec2 mirrored_axis{tree_from_apex.axis.x, -tree_from_apex.axis.y};
  const Vec2 swapped_axis{tree_from_apex.axis.y, tree_from_apex.axis.x};
  for (std::size_t lane = 0; lane < wedges.count; lane += hn::Lanes(kTag)) {
    const Reals right_x = hn::Load(kTag, &wedges.right_x[lane]);
    const Reals right_y = hn::Load(kTag, &wedges.right_y[lane]);
    const Reals left_x = hn::Load(kTag, &wedges.left_x[lane]);
    const Reals left_y = hn::Load(kTag, &wedges.left_y[lane]);
    const Reals best =
        search_tree(tree, tree_from_apex.origin, along(right_x, right_y, mirrored_axis),
                    along(right_x, right_y, swapped_axis), along(left_x, left_y, -mirrored_axis),
                    along(left_x, left_y, -swapped_axis), hn::Load(kTag, &squared_distances[lane]));
    hn::Store(best, kTag, &squared_distances[lane]);
  }
}

}  // namespace
}  // namespace fuseloop::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fuseloop {

HWY_EXPORT(find_nearest_lanes);

void find_nearest_in_wedges(const ShapeTree& tree, const Transform& tree_from_apex,
                            const Wedges& wedges, Wedges::Lanes& squared_distances) {
  HWY_DYNAMIC_DISPATCH(find_nearest_lanes)(tree, tree_from_apex, wedges, squared_distances);
}

}  // namespace fuseloop
#endif
