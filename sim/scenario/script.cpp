#include "sim/scenario/script.hpp"

#include <fmt/format.h>

#include "sim/scenario/scenario.hpp"

namespace fuseloop {
namespace {

std::string describe_actor(Fields& fields, const std::vector<Obstacle>& obstacles) {
  const Obstacle* obstacle = describe_obstacle_name(
      fields, "obstacle", "The NAME in [obstacles.NAME].", Presence::required, obstacles);
  return obstacle != nullptr ? obstacle->name : "";
}

ScriptEvent::Teleport describe_teleport(Fields& fields) {
  Pose to;
  fields.pose("to", to, kAnyCoordinate, "Where it lands.", Presence::required);
  return {to, fields.place("to")};
}

ScriptEvent::Move describe_move(Fields& fields, const std::vector<Obstacle>& obstacles) {
  ScriptEvent::Move move;
  move.obstacle = describe_actor(fields, obstacles);
  std::vector<Column> columns = pose_columns();
  columns.back().fallback = kUndefined;
  Row to(columns.size());
  fields.visit({"to", Field::Tuple{&to, columns},
                "Its new `at` and `heading`. Without a heading, it does not turn.",
                Presence::required});
  move.to = {{to[0], to[1]}, wrap_angle(to[2])};
  fields.time("over", move.over, kAnyInstant, "How long the move takes; 0 is a jump.");
  return move;
}

void require_landmark_sensor(Fields& fields, std::string_view key, const RobotSpec& robot) {
  if (!robot.landmark_sensor) {
    fields.reject(key, "needs a [sensors.landmarks] table");
  }
}

ScriptEvent::ClutterBurst describe_burst(Fields& fields, const RobotSpec& robot) {
  ScriptEvent::ClutterBurst burst{.over = to_time(kAnyInstant.max)};
  fields.real("clutter", burst.clutter, kAnyClutter, "In place of the landmark sensor's own.",
              Presence::required);
  fields.time("over", burst.over, kAnyInstant, "How long it lasts. Without it, to the end.",
              Presence::optional);
  require_landmark_sensor(fields, "do", robot);
  return burst;
}

ScriptEvent::SetFault describe_faulty_part(Fields& fields, const RobotSpec& robot) {
  ScriptEvent::SetFault event;
  fields.word("sensor", event.sensor, {"rangers", "odometry", "landmarks"}, "Which sensor.");
  if (event.sensor == ScriptEvent::SetFault::Sensor::landmarks) {
    require_landmark_sensor(fields, "sensor", robot);
  }
  std::size_t sector = 0;
  if (fields.integer("sector", sector, unitless(1, static_cast<double>(robot.rangers.sectors)),
                     "One of the rangers' `sectors`, from the right. Without it, all.",
                     Presence::optional)) {
    event.sector = sector - 1;
    if (event.sensor != ScriptEvent::SetFault::Sensor::rangers) {
      fields.reject("sector", "applies only to the rangers");
    }
  }
  return event;
}

ScriptEvent::SetFault describe_fault(Fields& fields, const RobotSpec& robot) {
  ScriptEvent::SetFault event = describe_faulty_part(fields, robot);
  fields.word("kind", event.fault.kind, {"dead", "stuck", "biased"},
              "A dead sensor gives no value, and a stuck one repeats its last.",
              Presence::required);
  const bool has_bias =
      fields.real("bias", event.fault.bias, unitless(-100, 100),
                  "Metres added to a range, or the share by which odometry overstates distance.",
                  Presence::optional);
  if (has_bias != (event.fault.kind == Fault::Kind::biased)) {
    fields.reject("bias", has_bias ? R"(applies only to kind = "biased")"
                                   : R"(is missing; kind = "biased" needs it)");
  }
  return event;
}

}  // namespace

const std::string* ScriptEvent::obstacle() const {
  if (const auto* move = std::get_if<Move>(&action)) {
    return &move->obstacle;
  }
  const auto* change = std::get_if<SetHidden>(&action);
  return change != nullptr ? &change->obstacle : nullptr;
}

void ScriptEvent::apply_to(World& world) const {
  if (const auto* move = std::get_if<Move>(&action)) {
    world.move(move->obstacle, move->to, at, move->over);
  } else if (const auto* change = std::get_if<SetHidden>(&action)) {
    world.set_hidden(change->obstacle, change->hidden);
  }
}

void ScriptEvent::describe(Fields& fields, const Scenario& scenario) {
  const RobotSpec& robot = scenario.robot;
  const std::vector<Obstacle>& obstacles = scenario.world.obstacles;
  const std::vector<Fields::Alternative> kinds{
      {"teleport", "Moves the robot, and tells it nothing.",
       [&](Fields& own) { action = describe_teleport(own); }},
      {"hide", "Takes an obstacle away.",
       [&](Fields& own) { action = SetHidden{describe_actor(own, obstacles), true}; }},
      {"show", "Brings an obstacle back.",
       [&](Fields& own) { action = SetHidden{describe_actor(own, obstacles), false}; }},
      {"move", "Moves an obstacle in a straight line, in place of its path.",
       [&](Fields& own) { action = describe_move(own, obstacles); }},
      {"fault", "Breaks a sensor.", [&](Fields& own) { action = describe_fault(own, robot); }},
      {"repair", "Ends a fault.", [&](Fields& own) { action = describe_faulty_part(own, robot); }},
      {"clutter", "A burst of random false sightings.",
       [&](Fields& own) { action = describe_burst(own, robot); }},
      {"snapshot",
       "Saves every expert's opinion, the localiser's posterior and the camera's frame in the run "
       "folder, at the next control cycle.",
       [&](Fields& /*own*/) { action = Snapshot{}; }},
  };
  fields.time("at", at, kAnyInstant, "When. Events at one time run in the order written.",
              Presence::required);
  if (at >= scenario.duration) {
    fields.note("at", fmt::format("never happens, since the run ends at {:g} s",
                                  to_seconds(scenario.duration)));
  }
  fields.one_of("do", "", kinds);
}

std::vector<ScriptEvent> in_order_of_time(std::vector<ScriptEvent> events) {
  std::ranges::stable_sort(events, {}, &ScriptEvent::at);
  return events;
}

}  // namespace fuseloop
