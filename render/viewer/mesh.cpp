#include "render/viewer/mesh.hpp"

namespace fuseloop {
namespace {

bool is_convex(const std::vector<Segment>& edges) {
  bool turns_left = false;
  bool turns_right = false;
  Segment last = edges.back();
  for (const Segment& edge : edges) {
    const double turn = cross(last.to - last.from, edge.to - edge.from);
    turns_left = turns_left || turn > 0;
    turns_right = turns_right || turn < 0;
    last = edge;
  }
  return !turns_left || !turns_right;
}

Segment shifted(Segment segment, Vec2 by) { return {segment.from + by, segment.to + by}; }

}  // namespace

void Mesh::add_quad(Segment first, Ink first_ink, Segment second, Ink second_ink) {
  const sf::Vertex a(to_sfml(first.from), to_sfml(first_ink));
  const sf::Vertex b(to_sfml(first.to), to_sfml(first_ink));
  const sf::Vertex c(to_sfml(second.to), to_sfml(second_ink));
  const sf::Vertex d(to_sfml(second.from), to_sfml(second_ink));
  triangles.insert(triangles.end(), {a, b, c, a, c, d});
}

void Mesh::add_segment(Segment segment, const Pen& pen) {
  const Vec2 along = segment.to - segment.from;
  const Vec2 side = 1 / norm(along) * Vec2{-along.y, along.x};
  const double core = std::max(pen.width - 1, 0.0) / 2;
  if (core > 0) {
    add_quad(shifted(segment, core * side), pen.ink, shifted(segment, -core * side), pen.ink);
  }
  for (const Vec2 outwards : {side, -side}) {
    add_quad(shifted(segment, core * outwards), pen.ink, shifted(segment, (core + 1) * outwards),
             pen.ink.faded(0));
  }
}

void Mesh::add(const Canvas::Stroke& stroke) {
  double travelled = 0;
  for (std::size_t index = 1; index < stroke.points.size(); ++index) {
    const Vec2 from = stroke.points[index - 1];
    const Vec2 to = stroke.points[index];
    const double length = norm(to - from);
    const double phase = std::fmod(std::exchange(travelled, travelled + length), kDash + kDashGap);
    if (length == 0 || !visible.overlaps(Box{from, from}.joined(to).grown(stroke.pen.width))) {
      continue;
    }
    if (!stroke.pen.dashed) {
      add_segment({from, to}, stroke.pen);
      continue;
    }
    const auto at = [&](double way) {
      return from + std::clamp(way / length, 0.0, 1.0) * (to - from);
    };
    for (int dash = 0; dash * (kDash + kDashGap) < length + phase; ++dash) {
      const double start = dash * (kDash + kDashGap) - phase;
      if (at(start) != at(start + kDash)) {
        add_segment({at(start), at(start + kDash)}, stroke.pen);
      }
    }
  }
}

void Mesh::add(const Canvas::Fill& fill) {
  if (fill.points.size() < 3) {
    return;
  }
  const std::vector<Segment> edges = edges_of(fill.points);
  if (is_convex(edges)) {
    for (std::size_t index = 2; index < fill.points.size(); ++index) {
      for (const Vec2 corner : {fill.points[0], fill.points[index - 1], fill.points[index]}) {
        triangles.emplace_back(to_sfml(corner), to_sfml(fill.ink));
      }
    }
  } else {
    add_concave(fill);
  }
  if (fill.ink.alpha < 255) {
    return;
  }
  const auto [first, second] = edges.front();
  const double outwards = cross(second - first, edges[1].to - second) > 0 ? 0.7 : -0.7;
  for (const Segment& edge : edges) {
    if (const Vec2 along = edge.to - edge.from; along.x != 0 && along.y != 0) {
      add_quad(edge, fill.ink, shifted(edge, outwards / norm(along) * Vec2{along.y, -along.x}),
               fill.ink.faded(0));
    }
  }
}

// Between the heights of two corners, the edges that cross pair up as the sides of trapezoids.
void Mesh::add_concave(const Canvas::Fill& fill) {
  const std::vector<Segment> edges = edges_of(fill.points);
  Points corners = fill.points;
  std::ranges::sort(corners, {}, &Vec2::y);
  for (std::size_t index = 1; index < corners.size(); ++index) {
    const double top = corners[index - 1].y;
    const double bottom = corners[index].y;
    std::vector<Segment> sides;
    for (const Segment& edge : edges) {
      const Vec2 along = edge.to - edge.from;
      const auto at = [&](double y) { return edge.from + (y - edge.from.y) / along.y * along; };
      if (top < bottom && (edge.from.y <= top) != (edge.to.y <= top)) {
        sides.push_back({at(top), at(bottom)});
      }
    }
    std::ranges::sort(sides, {}, [](const Segment& side) { return side.from.x + side.to.x; });
    for (std::size_t pair = 0; pair + 1 < sides.size(); pair += 2) {
      add_quad(sides[pair], fill.ink, sides[pair + 1], fill.ink);
    }
  }
}

}  // namespace fuseloop
