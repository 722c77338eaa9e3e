#include "sim/scenario/mission_keys.hpp"

namespace fuseloop {
namespace {

void describe_tolerance(Fields& fields, Mission& mission, const CarSpec& car) {
  mission.tolerance = std::max(car.length / 2, 0.5);
  fields.real("tolerance", mission.tolerance, metres(0.01, 1000),
              "How near the robot's origin must come to the goal, and to each waypoint. The "
              "default is half its length, and at least 0.5.");
}

void describe_stop(Fields& fields, Mission& mission) {
  fields.flag("stop", mission.stop, "The goal counts only at rest. False counts a pass at speed.");
}

void describe_goal(Fields& fields, Mission& mission, const CarSpec& car) {
  fields.point("at", mission.waypoints.emplace_back(), "Where to go.", Presence::required);
  describe_tolerance(fields, mission, car);
  describe_stop(fields, mission);
}

void describe_route(Fields& fields, Mission& mission, const CarSpec& car) {
  fields.either({"waypoints", "file"});
  fields.points("waypoints", mission.waypoints, 1, "The places to visit, in order.",
                Presence::optional);
  fields.points_file("file", mission.waypoints, "The waypoints, in place of `waypoints`.");
  fields.flag("loop", mission.loop, "Start again after the last waypoint.");
  fields.flag(
      "guide", mission.guide,
      "The waypoints are a line to follow, as a race line is. Only the goal needs a visit.");
  describe_tolerance(fields, mission, car);
  describe_stop(fields, mission);
}

void describe_pursuit(Fields& fields, Mission& mission, const CarSpec& car) {
  fields.real("stand_off", mission.stand_off.emplace(std::max(car.length, 0.5)), metres(0.05, 1000),
              "It stops when the target looms as large as at this distance from the camera. The "
              "default is the robot's length, and at least 0.5.");
  fields.points("waypoints", mission.waypoints, 2,
                "A loop to patrol while it searches. Without one, it turns in a circle.",
                Presence::optional);
  mission.loop = mission.guide = true;
  describe_tolerance(fields, mission, car);
}

}  // namespace

Mission describe_mission(Fields& fields, std::string_view type, const RobotSpec& robot) {
  Mission mission;
  if (type == "goal") {
    describe_goal(fields, mission, robot.car);
  } else if (type == "route") {
    describe_route(fields, mission, robot.car);
  } else if (type == "pursue") {
    describe_pursuit(fields, mission, robot.car);
  }
  return mission;
}

std::vector<Vec2> describe_keep_clear(Fields& fields) {
  std::vector<Row> rows;
  const Field field{
      "keep_clear", Field::Rows{&rows, point_columns(), 0},
      "Further places that scatters keep clear of. Those of an inherited mission join "
      "them, so that a change of `type` moves no obstacle.",
      Presence::optional};
  fields.visit(field);
  std::vector<Vec2> inherited;
  fields.dropped_keys([&](Fields& dropped) {
    dropped.points("waypoints", inherited, 1, "", Presence::optional);
    dropped.points_file("file", inherited, "");
    if (Vec2 at; dropped.point("at", at, "", Presence::optional)) {
      inherited.push_back(at);
    }
  });
  for (const Vec2 place : inherited) {
    rows.push_back({place.x, place.y});
  }
  if (!inherited.empty()) {
    fields.keep(field);
  }
  return to_points(rows);
}

Mission mission_of(const Task& task) {
  const std::optional<Goal> goal = task.goal();
  Mission mission{
      .waypoints = task.waypoints(), .loop = !goal, .guide = true, .stand_off = task.stand_off()};
  if (goal) {
    mission.tolerance = goal->tolerance;
    if (mission.waypoints.empty() || mission.waypoints.back() != goal->at) {
      mission.waypoints.push_back(goal->at);
    }
  }
  return mission;
}

}  // namespace fuseloop
