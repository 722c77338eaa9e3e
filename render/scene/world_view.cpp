#include "render/scene/world_view.hpp"

#include "render/scene/palette.hpp"
#include "render/scene/posterior.hpp"

namespace fuseloop {
namespace {

using Symbol = LegendEntry::Symbol;

constexpr LegendEntry kTruth{"true path", {palette::kBlue, 2}};
constexpr LegendEntry kEstimate{"estimate", {palette::kOrange, 1.6, true}};
constexpr LegendEntry kEllipse{"3σ", {palette::kOrange, 1.4}, Symbol::ring};
constexpr LegendEntry kWedges{"rangers", {palette::kSky.faded(0.28)}, Symbol::patch};
constexpr LegendEntry kFree{"seen free", {palette::kGreen.faded(0.12)}, Symbol::patch};
constexpr LegendEntry kPlan{"plan", {palette::kGreen, 2.2}};
constexpr LegendEntry kSuspect{"suspected obstacle", {palette::kPurple, 1.6}, Symbol::dot};
constexpr LegendEntry kMover{"mover", {palette::kPurple, 1.4}, Symbol::ring};
constexpr LegendEntry kWaypoint{"waypoint", {palette::kText, 1.2}, Symbol::ring};
constexpr LegendEntry kLandmark{"landmark", {palette::kText, 2.2}, Symbol::dot};
constexpr LegendEntry kAccepted{"sighting", {palette::kGreen, 1.5}, Symbol::ring};
constexpr LegendEntry kOutlier{"outlier", {palette::kRed, 1.5}, Symbol::cross};
constexpr LegendEntry kCone{"camera", {palette::kYellow.faded(0.3)}, Symbol::patch};
constexpr LegendEntry kCollision{"collision", {palette::kRed, 4}, Symbol::dot};

/// The arc at `range`, from the bearing `first` to `last`.
Points arc_of(double range, double first, double last) {
  const int steps = 1 + static_cast<int>((last - first) / 0.1);
  Points arc;
  for (int step = 0; step <= steps; ++step) {
    arc.push_back(range * direction(first + (last - first) * step / steps));
  }
  return arc;
}

class WorldPainter {
 public:
  WorldPainter(const WorldView& view, Canvas& canvas, const Lens& lens)
      : view_(view),
        history_(view.history),
        robot_(view.history.scene.robot),
        canvas_(canvas),
        lens_(lens),
        truth_(view.history.pose(view.sample, "truth")) {}

  void paint() const {
    canvas_.clip(lens_.screen);
    draw_ground(canvas_, lens_);
    paint_thought(Layer::free_space, &WorldPainter::free_space);
    paint_layer(Layer::camera, &WorldPainter::cone);
    paint_layer(Layer::rangers, &WorldPainter::wedges);
    view_.scenery.draw(canvas_, lens_, view_.sample);
    places();
    paint_layer(Layer::trails, &WorldPainter::trails);
    paint_thought(Layer::plan, &WorldPainter::plan);
    paint_thought(Layer::sightings, &WorldPainter::sightings);
    car();
    paint_thought(Layer::posterior, &WorldPainter::posterior);
    paint_layer(Layer::ellipse, &WorldPainter::ellipse);
    target();
    draw_scale_bar(canvas_, lens_);
    canvas_.unclip();
    canvas_.frame(lens_.screen, {palette::kRule});
  }

 private:
  void paint_layer(Layer layer, void (WorldPainter::*draw)() const) const {
    if (view_.layers.has(layer)) {
      (this->*draw)();
    }
  }

  void paint_thought(Layer layer, void (WorldPainter::*draw)(const Moment&) const) const {
    if (view_.layers.has(layer) && view_.moment != nullptr) {
      (this->*draw)(*view_.moment);
    }
  }

  void mark(Vec2 place, const LegendEntry& entry) const {
    if (lens_.screen.contains(lens_(place))) {
      draw_symbol(canvas_, lens_(place), entry);
    }
  }

  void posterior(const Moment& moment) const { draw_posterior(canvas_, lens_, moment); }

  void free_space(const Moment& moment) const {
    const auto cells = static_cast<int>(std::max(lens_.screen.size().x, lens_.screen.size().y) / 2);
    Stencil seen(lens_.visible(), cells);
    bool any = false;
    for (const Sketch& sketch : moment.sketches) {
      if (sketch.kind == Sketch::Kind::free_space) {
        seen.add(edges_of(sketch.points));
        any = true;
      }
    }
    if (any) {
      seen.print(kFree.pen.ink).draw(canvas_, lens_);
    }
  }

  void cone() const {
    if (const auto& camera = robot_.camera) {
      const double range = std::min(camera->max_range, 1.3 * robot_.rangers.max_range);
      Points corners = arc_of(range, -camera->fov / 2, camera->fov / 2);
      corners.emplace_back();
      canvas_.fill(lens_(corners, Transform(truth_ * camera->robot_from_sensor)), kCone.pen.ink);
    }
  }

  void wedges() const {
    const RangerSpec& rangers = robot_.rangers;
    const Transform sensor(truth_ * rangers.robot_from_sensor);
    for (std::size_t sector = 0; sector < rangers.sectors; ++sector) {
      const std::string number = std::to_string(sector + 1);
      const double range = history_.value(view_.sample, "rangers.range_" + number);
      if (!(range > 0)) {
        continue;
      }
      const double first = rangers.bearing(static_cast<double>(sector));
      const Points arc = lens_(arc_of(range, first, first + rangers.sector_angle()), sensor);
      Points wedge = arc;
      wedge.push_back(lens_(sensor.origin));
      const bool is_faulty = history_.value(view_.sample, "diagnosis.sector_" + number) < 0.5;
      const Ink ink = is_faulty ? palette::kRed.faded(0.28) : kWedges.pen.ink;
      canvas_.fill(wedge, ink.faded(sector % 2 == 0 ? 1 : 0.65));
      if (range < rangers.max_range) {
        canvas_.line(arc, {palette::kBlue.faded(0.7), 1.2});
      }
    }
  }

  void places() const {
    const StaticScene& scene = history_.scene;
    scatter(scene.landmarks, kLandmark);
    scatter(scene.mission.waypoints, kWaypoint);
    if (const std::optional<Goal> goal = scene.mission.goal()) {
      canvas_.dot(lens_(goal->at), lens_.scale * goal->tolerance, palette::kText.faded(0.08));
    }
  }

  /// Broken where it jumps, and thinned to what can be seen.
  Points trail(const std::string& group) const {
    constexpr std::size_t kMostPoints = 20'000;
    const auto samples = history_.samples(view_.trails_from, view_.sample.time);
    const std::size_t stride = 1 + samples.size() / kMostPoints;
    Points points;
    Vec2 last_place;
    Time last_time{};
    const auto add = [&](const Sample& sample) {
      const Vec2 place = history_.pose(sample, group).position;
      const double possible = robot_.car.max_speed * to_seconds(sample.time - last_time);
      if (norm(place - last_place) > possible + robot_.car.length) {
        points.push_back({kUndefined, kUndefined});
      }
      if (points.empty() || !(norm(lens_(place) - points.back()) < 2)) {
        points.push_back(lens_(place));
      }
      last_place = place;
      last_time = sample.time;
    };
    for (std::size_t index = 0; index < samples.size(); index += stride) {
      add(samples[index]);
    }
    add(view_.sample);
    return points;
  }

  void trails() const {
    canvas_.line(trail("truth"), kTruth.pen);
    canvas_.line(trail("estimate"), kEstimate.pen);
    for (const Mark& event : history_.marks()) {
      if (event.is_collision() && event.time <= view_.sample.time) {
        mark(history_.pose(history_.at(event.time), "truth").position, kCollision);
      }
    }
  }

  void plan(const Moment& moment) const {
    for (const auto& [kind, points] : moment.sketches) {
      if (kind == Sketch::Kind::plan) {
        canvas_.line(lens_(points), kPlan.pen);
      } else if (kind != Sketch::Kind::free_space) {
        scatter(points, kind == Sketch::Kind::movers ? kMover : kSuspect);
      }
    }
  }

  /// At most one mark in each square of a few pixels.
  void scatter(const Points& points, const LegendEntry& entry) const {
    constexpr double kSquare = 4;
    const auto square_of = [&](Vec2 point) {
      return Vec2{std::floor(lens_.scale / kSquare * point.x),
                  std::floor(lens_.scale / kSquare * point.y)};
    };
    const Box visible = lens_.visible();
    const Vec2 first = square_of(visible.low);
    const Vec2 squares = square_of(visible.high) - first + Vec2{1, 1};
    std::vector<bool> taken(static_cast<std::size_t>(squares.x * squares.y));
    for (const Vec2 point : points) {
      if (visible.contains(point)) {
        const Vec2 square = square_of(point) - first;
        const auto index = static_cast<std::size_t>(square.y * squares.x + square.x);
        if (!taken[index]) {
          taken[index] = true;
          mark(point, entry);
        }
      }
    }
  }

  void sightings(const Moment& moment) const {
    const auto& [scan, outlier_probabilities] = moment.diagnosis;
    const LandmarkSensorSpec spec = robot_.landmark_sensor.value_or(LandmarkSensorSpec{});
    const Transform sensor(history_.pose(history_.at(scan.taken), "estimate") *
                           spec.robot_from_sensor);
    for (std::size_t index = 0; index < outlier_probabilities.size(); ++index) {
      const auto [range, bearing] = scan.sightings[index];
      const Vec2 place = sensor * (range / spec.range_per_metre(bearing) * direction(bearing));
      const LegendEntry& entry = outlier_probabilities[index] > 0.5 ? kOutlier : kAccepted;
      canvas_.line({lens_(sensor.origin), lens_(place)}, {entry.pen.ink.faded(0.25)});
      mark(place, entry);
    }
  }

  void car() const {
    const CarSpec& car = robot_.car;
    const Transform body(truth_);
    const Points corners = lens_(corners_of(car.footprint()), body);
    canvas_.fill(corners, palette::kWhite.faded(0.9));
    canvas_.outline(corners, {palette::kBlue, 1.6});
    const double steering = history_.value(view_.sample, "truth.steering");
    const Box tyre{{-0.1 * car.length, -0.06 * car.width}, {0.1 * car.length, 0.06 * car.width}};
    for (const double side : {-0.36 * car.width, 0.36 * car.width}) {
      for (const Pose wheel : {Pose{{0, side}, 0}, Pose{{car.wheelbase, side}, steering}}) {
        canvas_.fill(lens_(corners_of(tyre), body * Transform(wheel)), palette::kText);
      }
    }
    const double base = car.footprint().centre().x - 0.1 * car.length;
    const double half = 0.18 * car.width;
    canvas_.fill(lens_({{base, -half}, {base + 0.3 * car.length, 0}, {base, half}}, body),
                 palette::kBlue);
  }

  void ellipse() const {
    const auto [xx, xy, yy] = view_.sample.spread;
    const double mean = (xx + yy) / 2;
    const double excess = norm({(xx - yy) / 2, xy});
    const Vec2 axes{3 * std::sqrt(mean + excess), 3 * std::sqrt(std::max(mean - excess, 0.0))};
    const Pose estimate = history_.pose(view_.sample, "estimate");
    if (norm(estimate.position - truth_.position) * lens_.scale > 4) {
      canvas_.outline(lens_(corners_of(robot_.car.footprint()), Transform(estimate)),
                      {palette::kOrange, 1.2});
    }
    if (std::isnan(xx)) {
      return;
    }
    Points rim = circle({}, 100);
    for (Vec2& point : rim) {
      point = 0.01 * Vec2{axes.x * point.x, axes.y * point.y};
    }
    const Pose frame{estimate.position, angle_of({xx - yy, 2 * xy}) / 2};
    canvas_.outline(lens_(rim, Transform(frame)), kEllipse.pen);
  }

  void target() const {
    const auto body = history_.scene.target_body;
    if (const auto pose = body ? view_.sample.bodies[*body] : std::nullopt) {
      const Vec2 at = lens_(pose->position);
      const double radius = 6 + 0.4 * robot_.car.width * lens_.scale;
      canvas_.outline(circle(at, radius), {palette::kText});
      canvas_.text(at - Vec2{0, radius + 8}, "target", palette::kBody.aligned(Align::centre));
    }
  }

  const WorldView& view_;
  const History& history_;
  const RobotSpec& robot_;
  Canvas& canvas_;
  const Lens& lens_;
  Pose truth_;
};

}  // namespace

void WorldView::draw(Canvas& canvas, const Lens& lens) const {
  WorldPainter(*this, canvas, lens).paint();
}

std::vector<LegendEntry> WorldView::legend() const {
  const StaticScene& scene = history.scene;
  const bool remembers = scene.sketch_kinds.contains(Sketch::Kind::free_space);
  const bool plans = remembers && scene.sketch_kinds.contains(Sketch::Kind::plan);
  const bool has_estimate = !std::isnan(history.pose(sample, "estimate").heading);
  const bool has_collided = std::ranges::any_of(history.marks(), &Mark::is_collision);
  std::vector<LegendEntry> entries;
  const auto add = [&](bool applies, std::initializer_list<LegendEntry> more) {
    if (applies) {
      entries.insert(entries.end(), more);
    }
  };
  add(layers.has(Layer::trails), {kTruth});
  add(layers.has(Layer::trails) && has_estimate, {kEstimate});
  add(layers.has(Layer::trails) && has_collided, {kCollision});
  add(layers.has(Layer::ellipse) && !std::isnan(sample.spread[0]), {kEllipse});
  add(layers.has(Layer::rangers), {kWedges});
  add(layers.has(Layer::free_space) && remembers, {kFree});
  add(layers.has(Layer::plan) && plans, {kPlan, kSuspect});
  add(layers.has(Layer::plan) && remembers, {kMover});
  add(!scene.mission.waypoints.empty(), {kWaypoint});
  add(!scene.landmarks.empty(), {kLandmark});
  add(layers.has(Layer::sightings) && !scene.landmarks.empty(), {kAccepted, kOutlier});
  add(layers.has(Layer::camera) && scene.robot.camera, {kCone});
  add(layers.has(Layer::posterior) && !scene.landmarks.empty(),
      {{"pose posterior", {kPosteriorInk}, Symbol::patch}});
  return entries;
}

}  // namespace fuseloop
