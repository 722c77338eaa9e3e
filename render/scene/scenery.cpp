#include "render/scene/scenery.hpp"

#include <fmt/format.h>

#include "render/scene/palette.hpp"
#include "render/scene/plot.hpp"

namespace fuseloop {
namespace {

constexpr std::size_t kLongestRing = 256;
constexpr int kStencilCells = 2048;
/// A group with more strokes than this is a crowd.
constexpr std::size_t kLargestSmallGroup = 16;
/// No more of the crowds is drawn one by one.
constexpr std::size_t kMostStrokes = 20'000;
constexpr std::size_t kStrokesOfDisc = 8;
constexpr Ink kStencilInk{140, 148, 160};

/// Empty unless the edges, followed head to tail, are one closed line.
Points ring_of(std::span<const Segment> edges) {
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

Box bounds_of(std::span<const Segment> edges) {
  Box bounds;
  for (const Segment& edge : edges) {
    bounds = bounds.joined(edge.from).joined(edge.to);
  }
  return bounds;
}

std::size_t strokes_of(const SolidOutline& solid) {
  return solid.radius > 0 ? kStrokesOfDisc : solid.edge_count;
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
  const double share = static_cast<double>(solid.edge_count) / static_cast<double>(edges_of_all);
  return std::clamp(static_cast<int>(2 * kStencilCells * std::sqrt(share)), 16, kStencilCells);
}

void draw_solid(Canvas& canvas, const Lens& lens, const SolidOutline& solid,
                std::span<const Segment> edges, const Transform& world_from_body) {
  const auto place = [&](Vec2 point) { return lens(world_from_body * point); };
  if (solid.filled || solid.radius > 0) {
    const Points corners = solid.radius > 0
                               ? circle(place(edges.front().from), lens.scale * solid.radius)
                               : lens(ring_of(edges), world_from_body);
    canvas.fill(corners, palette::kSolid);
    canvas.outline(corners, {palette::kMuted});
    return;
  }
  for (const Segment& edge : edges) {
    const Points ends{place(edge.from), place(edge.to)};
    if (solid.stripes.empty()) {
      canvas.line(ends, {palette::kMuted, 2.5});
    } else {
      draw_stripes(canvas, ends, solid.stripes);
    }
  }
}

/// Calls visit(solid, world_from_body) for those that may be in `area`, until it returns false.
/// Returns whether it came to the end.
bool visit_solids(const auto& groups, const Box& area, const Sample& sample, const auto& visit) {
  for (const auto& group : groups) {
    if (const std::optional<Pose>& pose = sample.bodies[group.body]) {
      const Transform world_from_body(*pose);
      const Box local_area = placed_bounds(area, world_from_body.to_local(Transform()));
      for (const auto& [bounds, solid] : group.solids) {
        if (local_area.overlaps(bounds) && !visit(*solid, world_from_body)) {
          return false;
        }
      }
    }
  }
  return true;
}

double grid_step(const Lens& lens) { return round_step(60 / lens.scale); }

}  // namespace

Scenery::Scenery(const History& history) : history_(history) {
  std::vector<const SolidOutline*> intricate;
  std::vector<Group> groups;
  for (const SolidOutline& solid : history.scene.solids) {
    const std::span<const Segment> edges = history.scene.edges_of(solid);
    if (edges.empty()) {
      continue;
    }
    if (solid.filled && ring_of(edges).empty()) {
      intricate.push_back(&solid);
      continue;
    }
    if (groups.empty() || groups.back().body != solid.body) {
      groups.emplace_back().body = solid.body;
    }
    Group& group = groups.back();
    const Box bounds = bounds_of(edges).grown(solid.radius);
    group.solids.emplace_back(bounds, &solid);
    group.bounds = group.bounds.joined(bounds);
    group.strokes += strokes_of(solid);
  }
  for (Group& group : groups) {
    (group.strokes > kLargestSmallGroup ? crowds_ : small_groups_).push_back(std::move(group));
  }
  print_intricate(intricate);
}

void Scenery::print_intricate(std::span<const SolidOutline* const> solids) {
  std::size_t edges_of_all = 0;
  for (const SolidOutline* solid : solids) {
    edges_of_all += solid->edge_count;
  }
  for (const SolidOutline* solid : solids) {
    const std::span<const Segment> edges = history_.scene.edges_of(*solid);
    Stencil stencil(bounds_of(edges), stencil_cells(*solid, edges_of_all));
    stencil.add(edges);
    intricate_.push_back({solid->body, stencil.print(kStencilInk)});
  }
}

Box Scenery::extent() const {
  const StaticScene& scene = history_.scene;
  Box area;
  const auto add = [&](std::size_t body, const Box& bounds) {
    if (const auto& pose = history_.samples().front().bodies[body]) {
      area = area.joined(placed_bounds(bounds, Transform(*pose)));
    }
  };
  for (const auto& [body, imprint] : intricate_) {
    add(body, imprint.area);
  }
  for (const auto* groups : {&small_groups_, &crowds_}) {
    for (const Group& group : *groups) {
      add(group.body, group.bounds);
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
  for (const auto& [body, imprint] : intricate_) {
    if (const std::optional<Pose>& pose = sample.bodies[body]) {
      const Transform world_from_body(*pose);
      if (lens.visible().overlaps(placed_bounds(imprint.area, world_from_body))) {
        imprint.draw(canvas, [&](Vec2 point) { return lens(world_from_body * point); });
      }
    }
  }
  draw_crowds(canvas, lens, sample);
  draw_each(small_groups_, canvas, lens, sample);
}

void Scenery::draw_each(std::span<const Group> groups, Canvas& canvas, const Lens& lens,
                        const Sample& sample) const {
  visit_solids(groups, lens.visible(), sample,
               [&](const SolidOutline& solid, const Transform& world_from_body) {
                 draw_solid(canvas, lens, solid, history_.scene.edges_of(solid), world_from_body);
                 return true;
               });
}

void Scenery::draw_crowds(Canvas& canvas, const Lens& lens, const Sample& sample) const {
  std::size_t strokes = 0;
  if (visit_solids(crowds_, lens.visible(), sample,
                   [&](const SolidOutline& solid, const Transform& /*world_from_body*/) {
                     strokes += strokes_of(solid);
                     return strokes <= kMostStrokes;
                   })) {
    draw_each(crowds_, canvas, lens, sample);
    return;
  }
  std::vector<std::optional<Pose>> poses;
  poses.reserve(crowds_.size());
  for (const Group& crowd : crowds_) {
    poses.push_back(sample.bodies[crowd.body]);
  }
  if (!crowd_image_ || crowd_image_->scale != lens.scale || crowd_image_->poses != poses ||
      !crowd_image_->imprint.area.encloses(lens.visible())) {
    crowd_image_ = {lens.scale, std::move(poses), print_crowds(lens, sample)};
  }
  crowd_image_->imprint.draw(canvas, lens);
}

Imprint Scenery::print_crowds(const Lens& lens, const Sample& sample) const {
  constexpr double kSparePixels = 100;  // So that a view that follows the car can go on using it.
  const Box area = lens.visible().grown(kSparePixels / lens.scale);
  Stencil stencil(area, static_cast<int>(lens.scale * std::max(area.size().x, area.size().y)));
  std::vector<Segment> placed;
  visit_solids(crowds_, area, sample,
               [&](const SolidOutline& solid, const Transform& world_from_body) {
                 placed.clear();
                 for (const auto& [from, to] : history_.scene.edges_of(solid)) {
                   placed.push_back({world_from_body * from, world_from_body * to});
                   stencil.add_line(placed.back());
                 }
                 if (solid.radius > 0) {
                   stencil.add_disc(placed.front().from, solid.radius);
                 } else if (solid.filled) {
                   stencil.add(placed);
                 }
                 return true;
               });
  return stencil.print(kStencilInk);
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
