#include "sim/run/take.hpp"

namespace fuseloop {
namespace {

/// How much is simulated between two looks at the clock.
constexpr Time kSlice = std::chrono::milliseconds(200);

std::vector<Form> forms_of(const Scene& scene, std::uint32_t body) {
  const Shapes& shapes = scene.bodies()[body].tree->shapes();
  std::vector<Form> forms;
  forms.reserve(shapes.solids.size());
  for (std::uint32_t solid = 0; solid < shapes.solids.size(); ++solid) {
    forms.push_back(
        {body, {}, 0, shapes.solids[solid].filled, scene.look_of({body, solid}).colours});
  }
  for (const Piece& piece : shapes.pieces) {
    forms[piece.solid].edges.push_back({piece.from, piece.to});
    forms[piece.solid].radius = piece.radius;
  }
  return forms;
}

}  // namespace

Stage stage_of(const Scenario& scenario, const Simulation& simulation) {
  Stage stage;
  stage.name = scenario.name;
  stage.description = scenario.description;
  stage.seed = scenario.seed;
  stage.duration = scenario.duration;
  stage.robot = scenario.robot;
  stage.waypoints = simulation.controller().task().waypoints();
  stage.goal = simulation.controller().task().goal();
  const Scene& scene = simulation.scene();
  for (std::uint32_t body = 0; body < scene.bodies().size(); ++body) {
    std::ranges::move(forms_of(scene, body), std::back_inserter(stage.forms));
    if (scenario.target && &scene.bodies()[body] == &scene.scripted(scenario.target->name)) {
      stage.target_body = body;
    }
  }
  return stage;
}

std::vector<std::optional<Pose>> body_poses(const Scene& scene, Time time) {
  std::vector<std::optional<Pose>> poses;
  poses.reserve(scene.bodies().size());
  for (const Body& body : scene.bodies()) {
    const Transform placed = body.world_from_body(time);
    const Pose pose{placed.origin, angle_of(placed.axis)};
    poses.push_back(body.hidden ? std::nullopt : std::optional(pose));
  }
  return poses;
}

Take::Take(const Scenario& scenario, History* history)
    : run_(scenario, scenario.seed), history_(history) {
  if (history_ != nullptr) {
    history_->stage = stage_of(scenario, run_.simulation);
    history_->name_signals(run_.simulation.signals());
  }
  run_.simulation.attach(*this);
  outcome_ = run_.simulation.run_until(position_);
}

bool Take::advance(Time time, Footage::Deadline deadline) {
  while (!outcome_ && position_ < time) {
    if (std::chrono::steady_clock::now() > deadline) {
      return false;
    }
    position_ = std::min(time, position_ + kSlice);
    outcome_ = run_.simulation.run_until(position_);
  }
  if (outcome_) {
    position_ = sample_.time;
    if (history_ != nullptr && !history_->result) {
      history_->result = run_.result(outcome_);
    }
  }
  return true;
}

Moment Take::moment(Grids grids) const {
  Moment moment{sample_, run_.result(outcome_), has_ended(), {}, {}, diagnosis_, image_};
  const Signals& published = run_.simulation.published();
  for (const GridSource& source : published.grids) {
    if (grids == Grids::all || !source.is_slow) {
      std::ranges::move(source.draw(), std::back_inserter(moment.grids));
    }
  }
  for (const auto& source : published.sketches) {
    std::ranges::move(source(sample_.time), std::back_inserter(moment.sketches));
  }
  const Transform world_from_odom(run_.simulation.controller().world_from_odom());
  for (Sketch& sketch : moment.sketches) {
    for (Vec2& point : sketch.points) {
      point = world_from_odom * point;
    }
  }
  return moment;
}

void Take::record_landmarks(std::span<const Vec2> landmarks) {
  if (history_ != nullptr) {
    history_->stage.landmarks.assign(landmarks.begin(), landmarks.end());
  }
}

void Take::record_frame(const Frame& frame) {
  const PoseCovariance& covariance = run_.simulation.controller().covariance();
  sample_.time = frame.time;
  sample_.values.assign(frame.values.begin(), frame.values.end());
  sample_.spread = {covariance[0], covariance[1], covariance[4]};
  sample_.bodies = body_poses(run_.simulation.scene(), frame.time);
  if (history_ != nullptr) {
    history_->add(sample_);
  }
}

void Take::record_mark(const Mark& mark) {
  if (history_ != nullptr) {
    history_->add(mark);
  }
}

void Take::record_snapshot(Time time) {
  if (history_ != nullptr) {
    history_->snapshots.push_back(time);
  }
}

}  // namespace fuseloop
