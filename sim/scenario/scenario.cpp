#include "sim/scenario/scenario.hpp"

#include <fmt/format.h>

#include "fusion/control/target_tracker.hpp"
#include "sim/scenario/mission_keys.hpp"
#include "sim/scenario/world_size.hpp"

namespace fuseloop {
namespace {

void describe_run(Fields& fields, Scenario& scenario) {
  std::int64_t format = kScenarioFormat;
  fields.integer("format", format, unitless(kScenarioFormat, kScenarioFormat),
                 "The version of the scenario format.", Presence::required);
  fields.text("description", scenario.description, "One line, shown by `fuseloop list`.");
  // The loader has followed and removed it, unless it came from the command line.
  if (std::string base; fields.text(
          "extends", base, "A file, or a bundled scenario, to start from.", Presence::optional)) {
    fields.reject("extends", "can be given only in a file");
  }
  fields.integer("seed", scenario.seed, unitless(0, kLargestSeed), "Decides all that is random.");
  fields.integer("seeds", scenario.seeds, unitless(1, kMostSeeds),
                 "How many seeds `fuseloop test` runs, counting from `seed`.");
  fields.time("duration", scenario.duration, kAnyInstant, "The longest that the run lasts.");
  fields.time("physics_step", scenario.physics_step, seconds(1e-4, 0.1),
              "The fixed step of Box2D.");
  fields.flag("stop_on_collision", scenario.stop_on_collision,
              "End the run at the first collision.");
}

void describe_robot(Fields& fields, Scenario& scenario) {
  if (scenario.world.arena) {
    scenario.start.position = scenario.world.arena->centre();
  }
  fields.pose("start", scenario.start, kAnyCoordinate,
              "The middle of the rear axle. In an arena, the default is its centre.");
  scenario.start_place = fields.place("start");
  CarSpec& car = scenario.robot.car;
  car.describe(fields);

  // Box2D caps the motion of one step, at 2 m and a quarter turn.
  const double longest_step =
      std::min(1.0, car.turning_radius() / std::max(1.0, car.reach())) / car.max_speed;
  if (to_seconds(scenario.physics_step) > longest_step) {
    fields.reject("max_speed", fmt::format("at this speed and lock, physics_step must be at most "
                                           "{:.2g} s",
                                           longest_step));
  }
}

void describe_sensors(Fields& fields, RobotSpec& robot) {
  fields.table("rangers", "Rangefinders that each give the nearest point in one sector.",
               [&](Fields& own) { robot.rangers.describe(own, robot.car); });
  fields.table("odometry", "Speed, steering and a pose that drifts.",
               [&](Fields& own) { robot.odometry.describe(own); });
  fields.optional_table("landmarks", "Sightings of points, by range and bearing, with no identity.",
                        [&](Fields& own) { robot.landmark_sensor.emplace().describe(own); });
  fields.optional_table("camera", "A colour camera that looks level.",
                        [&](Fields& own) { robot.camera.emplace().describe(own, robot.car); });
}

/// The agent can count what a reading holds.
void refuse_other_readings(Fields& fields, const RobotSpec& told, const RobotSpec& truth) {
  if (told.rangers.sectors != truth.rangers.sectors) {
    fields.reject("rangers",
                  fmt::format("sectors must be {}, as it truly is", truth.rangers.sectors));
  }
  const CameraSpec camera = truth.camera.value_or(CameraSpec{});
  if (told.camera && (told.camera->columns != camera.columns || told.camera->rows != camera.rows)) {
    fields.reject("camera", fmt::format("resolution must be [{}, {}], as it truly is",
                                        camera.columns, camera.rows));
  }
}

void describe_assumed(Fields& fields, Scenario& scenario) {
  fields.table("robot", "The robot that it takes itself to be.", [&](Fields& own) {
    own.pose("start", scenario.first_guess, kAnyCoordinate, "Where a known start is.");
    scenario.assumed.car.describe(own);
  });
  fields.table("sensors", "The data sheets that it is given.", [&](Fields& own) {
    describe_sensors(own, scenario.assumed);
    refuse_other_readings(own, scenario.assumed, scenario.robot);
  });
}

void describe_first_guess(Fields& fields, Scenario& scenario) {
  Row guess;
  std::size_t word = 0;
  fields.visit({"start", Field::Tuple{&guess, pose_columns(), {&word, {"known", "unknown"}}},
                "The first guess: the true start, none, or some other pose."});
  Row sigma{0.1, 0.05};
  const std::vector<Column> columns{{"position", metres(0, 100)}, {"heading", radians(0, kPi)}};
  fields.visit({"start_sigma", Field::Tuple{&sigma, columns},
                "The standard deviations of a `start` that is a pose."});
  scenario.guess_is_start = guess.empty() && word == 0;
  if (scenario.guess_is_start) {
    return;
  }
  if (guess.empty()) {
    scenario.first_guess = {};
    scenario.guess_sigma = kUnknownStart;
  } else {
    scenario.first_guess = {{guess[0], guess[1]}, wrap_angle(guess[2])};
    scenario.guess_sigma = {sigma[0], sigma[1]};
  }
}

void describe_target(Fields& fields, Scenario& scenario) {
  const Obstacle* target = describe_obstacle_name(
      fields, "target",
      "The poster of which the robot gets a first view. It is not told where that is.",
      Presence::optional, scenario.world.obstacles);
  if (target == nullptr) {
    return;
  }
  if (target->type != "poster") {
    fields.reject("target", fmt::format("must be a poster, but is a {}", target->type));
  } else if (!scenario.robot.camera) {
    fields.reject("target", "needs [sensors.camera]");
  }
  scenario.target = *target;
  scenario.robot.has_target = scenario.assumed.has_target = true;
}

void describe_briefing(Fields& fields, Scenario& scenario, MapLibrary& maps) {
  describe_target(fields, scenario);
  const auto read = [&](const std::filesystem::path& file) {
    std::vector<Segment> walls;
    const LoadedMap map = maps.load(file, true);
    note_free_grey(fields, "map", map);
    for (const Piece& piece : map.outline->shapes().pieces) {
      walls.push_back({piece.from, piece.to});
    }
    scenario.prior_walls = std::make_shared<const std::vector<Segment>>(std::move(walls));
  };
  fields.visit({"map", Field::File{read, copy_ros_map},
                "A ROS map to plan on. It need not be true: what the rangers show overrides it.",
                Presence::optional});
}

void describe_control(Fields& fields, Scenario& scenario) {
  double& rate = scenario.robot.control_rate;
  rate = std::max(scenario.robot.rangers.rate, 10.0);
  fields.real("rate", rate, kAnyRate,
              "Cycles a second. The default is the rangers' rate, and at least 10.");
  scenario.assumed.control_rate = rate;
}

void describe_task(Fields& fields, Scenario& scenario, const Registry& registry) {
  scenario.controller.task = registry.tasks.choose(
      fields, "hold", scenario.assumed, "type", [&](std::string_view type, Fields& own) {
        scenario.mission = describe_mission(own, type, scenario.robot);
      });
  scenario.keep_clear = describe_keep_clear(fields);
}

void describe_agent(Fields& fields, Scenario& scenario, const Registry& registry) {
  scenario.agent =
      registry.agents.choose(fields, "controller", {scenario.assumed, scenario.controller});
  scenario.takeover.describe(fields,
                             "Somebody else's commands, each with the time from which it holds, as "
                             "in a saved drive. The controller only makes them safe.",
                             Presence::optional);
}

void note_idle_tables(Fields& fields, const Scenario& scenario) {
  if (!scenario.robot.landmark_sensor) {
    for (const std::string_view key : {"landmarks", "decoys"}) {
      fields.note(key, "nothing sees them, since there is no [sensors.landmarks]");
    }
  }
}

void describe_localizer(Fields& fields, Scenario& scenario, const Registry& registry) {
  const RobotSpec& robot = scenario.assumed;
  const auto note_idle = [&](std::string_view type, Fields& own) {
    if (!robot.landmark_sensor && (type == "diagnosis" || type == "ekf" || type == "particle")) {
      own.note("type", "is only dead reckoning, since there is no [sensors.landmarks]");
    }
  };
  scenario.controller.localizer = registry.localizers.choose(
      fields, robot.landmark_sensor ? "diagnosis" : "odometry", robot, "type", note_idle);
  describe_first_guess(fields, scenario);
}

void describe_controller(Fields& fields, Scenario& scenario, const Registry& registry) {
  const RobotSpec& robot = scenario.assumed;
  ControllerParts& parts = scenario.controller;
  fields.table("localizer",
               "Where the robot thinks it is. It assumes the sensors' own figures unless it is "
               "given others. "
               "Without a landmark sensor, every type is dead reckoning.",
               [&](Fields& own) { describe_localizer(own, scenario, registry); });
  fields.table("task", "The mission, and the source of the controller's desired command.",
               [&](Fields& own) { describe_task(own, scenario, registry); });
  fields.table("avoidance", "How the desired command is made safe.", [&](Fields& own) {
    parts.avoidance = registry.avoidances.choose(own, "diagnosis", {robot, registry.experts});
    bool has_memory = true;
    own.flag("memory", has_memory,
             "Remember the space seen free, diagnose the rangers, and let tasks plan. False leaves "
             "the paper's nine experts alone. `none` never has a memory.");
    MemoryOptions memory;
    memory.describe(own, robot);
    parts.memory = has_memory ? std::optional(memory) : std::nullopt;
  });
  parts.tracker = TargetTracker::configure(fields, registry.belief_rules, robot);
}

}  // namespace

void Scenario::describe(Fields& fields, const Registry& registry, MapLibrary& maps) {
  describe_run(fields, *this);
  fields.table("world", "Open ground, unless it has a size.", [&](Fields& own) {
    if (Vec2 size; own.size("size", size, metres(0.1, 1e6),
                            "A walled arena with a corner at the origin.", Presence::optional)) {
      world.arena = Box{{}, size};
    }
  });
  fields.table("robot", "A car with Ackermann steering. The default is the size of a CyCab.",
               [&](Fields& own) { describe_robot(own, *this); });
  fields.table("sensors", "Every robot has rangers and odometry.",
               [&](Fields& own) { describe_sensors(own, robot); });
  assumed = robot;
  first_guess = start;
  fields.amendments("assumed",
                    "What the agent is told, where that is not the truth. It takes any key of "
                    "`robot` and `sensors`, as in `robot.max_braking = 2`.",
                    [&](Fields& own) { describe_assumed(own, *this); });
  WorldSize world_size;
  fields.named_tables("obstacles", "Solid things, named so that `--set` and events can reach them.",
                      [&](const std::string& key, Fields& own) {
                        Obstacle& obstacle = world.obstacles.emplace_back();
                        obstacle.name = key;
                        obstacle.describe(own, {world.arena, robot.car.reach(), maps});
                        world_size.add(obstacle, own);
                      });
  fields.table("briefing", "What the robot is told beforehand.",
               [&](Fields& own) { describe_briefing(own, *this, maps); });
  layout.describe(fields, world.arena);
  fields.table("control", "The control cycle, at which signals are sampled too.",
               [&](Fields& own) { describe_control(own, *this); });
  describe_controller(fields, *this, registry);
  note_idle_tables(fields, *this);
  fields.table("agent", "Who drives. Each agent meets the same world and the same referee.",
               [&](Fields& own) { describe_agent(own, *this, registry); });
  fields.table("log", "Corrections to a log's odometry. Only `fuseloop localize` uses them.",
               [&](Fields& own) { log.describe(own); });
  fields.table_list("events", "What happens during the run.",
                    [&](Fields& own) { events.emplace_back().describe(own, *this); });
  fields.table_list("expect", "Claims about the run. If one fails, the exit code is 1.",
                    [&](Fields& own) { expectations.emplace_back().describe(own); });
}

Briefing Scenario::briefing(std::uint64_t run_seed, std::vector<Vec2> landmarks,
                            std::shared_ptr<const FirstView> first_view) const {
  const double range = robot.landmark_sensor.value_or(LandmarkSensorSpec{}).max_range;
  Briefing told{assumed,
                first_guess,
                prior_walls,
                guess_sigma,
                std::make_shared<const LandmarkMap>(std::move(landmarks), range),
                std::move(first_view),
                mission,
                static_cast<std::uint64_t>(RandomStream(run_seed, "agent").uniform() * 0x1p53)};
  if (mission.waypoints.empty() && !mission.stand_off) {
    told.mission = mission_of(*controller.task(told));
  }
  return told;
}

}  // namespace fuseloop
