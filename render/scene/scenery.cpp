#include "render/scene/scenery.hpp"

#include <fmt/format.h>

#include "render/scene/palette.hpp"
#include "render/scene/plot.hpp"

namespace fuseloop {
namespace {

constexpr std::size_t kLongestRing = 256;
constexpr int kStencilCells = 2048;
constexpr Ink kStencilInk{140, 148, 160};

/// Empty unless the edges, followed head to tail, are one closed line.
Points ring_of(const std::vector<Segment>& edges) {
  if (edges.empty() || edges.size() > kLongestRing) {
    return {};
  }
  Points ring;
  auto edge = edges.begin();
  do {
    ring.push_back(edge->from);
    edge = std::ranges::find(edges, edge->to, &Segment::from);
  } while (edge != edges.end() && edge != edges.begin() && ring.size() < edges.size());
  return edge == edges.begin() && ring.size() == edges.size() ? ring : Points{};
}

Box placed_bounds(const Box& box, const Transform& world_from_box) {
  Box bounds;
  for (const Vec2 corner : box.corners()) {
    bounds = bounds.joined(world_from_box * corner);
  }
  return bounds;
}

void draw_stripes(Canvas& canvas, const Points& ends, const std::vector<Colour>& colours) {
  const Vec2 stripe = 1.0 / static_cast<double>(colours.size()) * (ends[1] - ends[0]);
  Vec2 from = ends[0];
  for (const auto& [red, green, blue] : colours) {
    canvas.line({from, from + stripe}, {{red, green, blue}, 5});
    from = from + stripe;
  }
}

/// All stencils together take no more memory than a few of the finest.
int stencil_cells(const SolidOutline& solid, std::size_t edges_of_all) {
  const double share = static_cast<double>(solid.edges.size()) / static_cast<double>(edges_of_all);
  return std::clamp(static_cast<int>(2 * kStencilCells * std::sqrt(share)), 16, kStencilCells);
}

double grid_step(const Lens& lens) { return round_step(60 / lens.scale); }

}  // namespace

Scenery::Scenery(const History& history) : history_(history) {
  std::vector<std::size_t> stencilled;
  std::size_t stencilled_edges = 0;
  for (const SolidOutline& solid : history.scene.solids) {
    if (solid.edges.empty()) {
      continue;
    }
    Prop& prop = props_.emplace_back();
    prop.solid = &solid;
    for (const Segment& edge : solid.edges) {
      prop.bounds = prop.bounds.joined(Box{}.joined(edge.from).joined(edge.to).grown(solid.radius));
    }
    if (solid.filled && solid.radius == 0) {
      prop.ring = ring_of(solid.edges);
      if (prop.ring.empty()) {
        stencilled.push_back(props_.size() - 1);
        stencilled_edges += solid.edges.size();
      }
    }
  }
  for (const std::size_t index : stencilled) {
    Prop& prop = props_[index];
    prop.stencil.emplace(prop.bounds, stencil_cells(*prop.solid, stencilled_edges), kStencilInk)
        .add(prop.solid->edges);
  }
}

Box Scenery::extent() const {
  const StaticScene& scene = history_.scene;
  Box area;
  for (const Prop& prop : props_) {
    if (const auto& pose = history_.samples().front().bodies[prop.solid->body]) {
      area = area.joined(placed_bounds(prop.bounds, Transform(*pose)));
    }
  }
  for (const Points* places : {&scene.landmarks, &scene.mission.waypoints}) {
    for (const Vec2 place : *places) {
      area = area.joined(place);
    }
  }
  for (const Sample& sample : history_.samples()) {
    area = area.joined(
        Box{}.joined(history_.pose(sample, "truth").position).grown(scene.robot.car.reach()));
  }
  return area.grown(0.04 * norm(area.size()));
}

void Scenery::draw(Canvas& canvas, const Lens& lens, const Sample& sample) const {
  const Box visible = lens.visible();
  for (const Prop& prop : props_) {
    const std::optional<Pose>& pose = sample.bodies[prop.solid->body];
    if (pose && visible.overlaps(placed_bounds(prop.bounds, Transform(*pose)))) {
      prop.draw(canvas, lens, Transform(*pose));
    }
  }
}

void Scenery::Prop::draw(Canvas& canvas, const Lens& lens, const Transform& world_from_body) const {
  const auto place = [&](Vec2 point) { return lens(world_from_body * point); };
  if (stencil) {
    stencil->draw(canvas, place);
  } else if (solid->filled || solid->radius > 0) {
    const Points corners = ring.empty() ? circle(place(bounds.centre()), lens.scale * solid->radius)
                                        : lens(ring, world_from_body);
    canvas.fill(corners, palette::kSolid);
    canvas.outline(corners, {palette::kMuted});
  } else {
    for (const Segment& edge : solid->edges) {
      const Points ends{place(edge.from), place(edge.to)};
      if (solid->colours.size() > 1) {
        draw_stripes(canvas, ends, solid->colours);
      } else {
        canvas.line(ends, {palette::kMuted, 2.5});
      }
    }
  }
}

void draw_ground(Canvas& canvas, const Lens& lens) {
  canvas.fill(lens.screen, palette::kGround);
  const double step = grid_step(lens);
  const Box visible = lens.visible();
  const auto each_line = [&](double low, double high, const auto& draw) {
    for (auto index = std::llrint(std::ceil(low / step)); static_cast<double>(index) * step < high;
         ++index) {
      draw(static_cast<double>(index) * step);
    }
  };
  const Pen pen{palette::kRule.faded(0.6)};
  const auto [low, high] = lens.screen;
  each_line(visible.low.x, visible.high.x, [&](double x) {
    const double column = crisp(lens(Vec2{x, 0}).x);
    canvas.line({{column, low.y}, {column, high.y}}, pen);
  });
  each_line(visible.low.y, visible.high.y, [&](double y) {
    const double row = crisp(lens(Vec2{0, y}).y);
    canvas.line({{low.x, row}, {high.x, row}}, pen);
  });
}

void draw_scale_bar(Canvas& canvas, const Lens& lens) {
  const double step = grid_step(lens);
  const std::string text = fmt::format("{:g} m", step);
  const Vec2 start{lens.screen.low.x + 10, lens.screen.high.y - 9.5};
  const Vec2 end = start + Vec2{step * lens.scale, 0};
  canvas.fill(Box{start - Vec2{6, 8}, end + Vec2{text_width(text, palette::kSmall) + 10, 7}},
              palette::kGround.faded(0.85));
  canvas.line({start - Vec2{0, 4}, start, end, end - Vec2{0, 4}}, {palette::kMuted});
  canvas.text(end + Vec2{5, -1}, text, palette::kSmall);
}

}  // namespace fuseloop
