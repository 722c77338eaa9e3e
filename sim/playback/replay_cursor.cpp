#include "sim/playback/replay_cursor.hpp"

#include <ranges>

namespace fuseloop {
namespace {

/// How much is simulated between two looks at the clock.
constexpr Time kSlice = std::chrono::milliseconds(200);

void reserve_outlines(StaticScene& scene, const World& world) {
  std::size_t solids = 0;
  std::size_t edges = 0;
  for (const Body& body : world.bodies()) {
    solids += body.tree->shapes().solids.size();
    edges += body.tree->shapes().pieces.size();
  }
  scene.solids.reserve(solids);
  scene.edges.reserve(edges);
}

void add_outlines(StaticScene& scene, const World& world, std::uint32_t body) {
  const Shapes& shapes = world.bodies()[body].tree->shapes();
  for (std::uint32_t solid = 0; solid < shapes.solids.size(); ++solid) {
    const std::vector<Colour>& colours = world.look_of({body, solid}).colours;
    scene.solids.push_back({.body = body,
                            .filled = shapes.solids[solid].filled,
                            .stripes = colours.size() > 1 ? colours : std::vector<Colour>{}});
  }
  // The tree has mixed the pieces. A counting sort brings those of each solid together.
  const std::span solids = std::span(scene.solids).last(shapes.solids.size());
  for (const Piece& piece : shapes.pieces) {
    ++solids[piece.solid].edge_count;
    solids[piece.solid].radius = piece.radius;
  }
  auto end = static_cast<std::uint32_t>(scene.edges.size());
  for (SolidOutline& solid : solids) {
    end += solid.edge_count;
    solid.first_edge = end;
  }
  scene.edges.resize(end);
  for (const Piece& piece : std::views::reverse(shapes.pieces)) {
    scene.edges[--solids[piece.solid].first_edge] = {piece.from, piece.to};
  }
}

}  // namespace

StaticScene static_scene_of(const Scenario& scenario, const Simulation& simulation) {
  StaticScene scene;
  scene.name = scenario.name;
  scene.description = scenario.description;
  scene.seed = scenario.seed;
  scene.duration = scenario.duration;
  scene.robot = scenario.robot;
  scene.mission = simulation.briefing().mission;
  scene.tracks_target = simulation.agent().target_claim().has_value();
  for (const SketchSource& source : simulation.published().sketches) {
    scene.sketch_kinds.insert(source.kinds.begin(), source.kinds.end());
  }
  const World& world = simulation.world();
  reserve_outlines(scene, world);
  for (std::uint32_t body = 0; body < world.bodies().size(); ++body) {
    add_outlines(scene, world, body);
    if (scenario.target && &world.bodies()[body] == &world.scripted(scenario.target->name)) {
      scene.target_body = body;
    }
  }
  return scene;
}

std::vector<std::optional<Pose>> body_poses(const World& world, Time time) {
  std::vector<std::optional<Pose>> poses;
  poses.reserve(world.bodies().size());
  for (const Body& body : world.bodies()) {
    const Transform placed = body.world_from_body(time);
    const Pose pose{placed.origin, angle_of(placed.axis)};
    poses.push_back(body.hidden ? std::nullopt : std::optional(pose));
  }
  return poses;
}

ReplayCursor::ReplayCursor(const Scenario& scenario, const TimedCommands& drive, History* history)
    : run_(scenario, scenario.seed), drive_(drive), history_(history) {
  if (history_ != nullptr) {
    history_->scene = static_scene_of(scenario, run_.simulation);
    history_->name_signals(run_.simulation.signals());
  }
  run_.simulation.attach(*this);
  run_to_position();
}

void ReplayCursor::run_to_position() {
  Simulation& simulation = run_.simulation;
  for (const auto& [from, command] : std::span(drive_.entries).subspan(commands_passed_)) {
    if (from > position_) {
      break;
    }
    simulation.run_until(from - Time{1});
    simulation.drive(command);
    ++commands_passed_;
  }
  outcome_ = simulation.run_until(position_);
}

bool ReplayCursor::advance(Time time, RunSource::Deadline deadline) {
  while (!outcome_ && position_ < time) {
    if (std::chrono::steady_clock::now() > deadline) {
      return false;
    }
    position_ = std::min(time, position_ + kSlice);
    run_to_position();
  }
  if (outcome_) {
    position_ = sample_.time;
    if (history_ != nullptr && !history_->result) {
      history_->result = run_.result(outcome_);
    }
  }
  return true;
}

Moment ReplayCursor::moment(Grids grids) const {
  Moment moment{sample_, run_.result(outcome_), has_ended(), {}, {}, diagnosis_, image_};
  const Signals& published = run_.simulation.published();
  for (const GridSource& source : published.grids) {
    if (grids == Grids::all || !source.is_slow) {
      std::ranges::move(source.draw(), std::back_inserter(moment.grids));
    }
  }
  for (const SketchSource& source : published.sketches) {
    std::ranges::move(source.draw(sample_.time), std::back_inserter(moment.sketches));
  }
  const Transform world_from_odom(run_.simulation.agent().world_from_odom());
  for (Sketch& sketch : moment.sketches) {
    for (Vec2& point : sketch.points) {
      point = world_from_odom * point;
    }
  }
  return moment;
}

void ReplayCursor::record_landmarks(std::span<const Vec2> landmarks) {
  if (history_ != nullptr) {
    history_->scene.landmarks.assign(landmarks.begin(), landmarks.end());
  }
}

void ReplayCursor::record_frame(const Frame& frame) {
  const PoseCovariance covariance = run_.simulation.agent().covariance();
  sample_.time = frame.time;
  sample_.values.assign(frame.values.begin(), frame.values.end());
  sample_.spread = {covariance[0], covariance[1], covariance[4]};
  sample_.bodies = body_poses(run_.simulation.world(), frame.time);
  if (history_ != nullptr) {
    history_->add(sample_);
  }
}

void ReplayCursor::record_mark(const Mark& mark) {
  if (history_ != nullptr) {
    history_->add(mark);
  }
}

void ReplayCursor::record_snapshot(Time time) {
  if (history_ != nullptr) {
    history_->snapshots.push_back(time);
  }
}

}  // namespace fuseloop
