// The line between the agent and the rest of a run.
#include "sim/engine/judged_run.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/runs.hpp"

namespace fuseloop::test {
namespace {

using namespace std::chrono_literals;

/// Gives a run's readings to an agent of its own, and asks that for a command in each cycle.
struct Understudy final : Recorder {
  explicit Understudy(std::unique_ptr<Agent> fresh) : agent(std::move(fresh)) {}

  void record_odometry(const OdometryReading& reading) override { agent->observe(reading); }
  void record_ranges(const RangeScan& scan) override { agent->observe(scan); }
  void record_scan(const LandmarkScan& scan) override { agent->observe(scan); }
  void record_image(const CameraFrame& frame) override { agent->observe(frame); }
  void record_frame(const Frame& frame) override {
    const Command command = agent->control(frame.time);
    speeds.push_back(command.speed);
    steerings.push_back(command.steering);
  }

  std::unique_ptr<Agent> agent;
  std::vector<double> speeds;
  std::vector<double> steerings;
};

TEST_CASE("a run's deliveries, fed to a fresh controller, give the same commands") {
  const auto [name, change] = GENERATE(table<std::string, std::string>({
      {"showcase", "sensors.odometry={latency=0.07, dropout=0.5}"},
      {"field", "sensors.rangers={latency=0.15, rate=13}"},
      {"kidnapped", "localizer={type='particle', particles=50}"},
      {"failing_sensor", "seed=2"},
  }));
  INFO(name);
  const Scenario scenario = ScenarioLoader().load(name, std::array{change});
  Simulation simulation(scenario, scenario.seed);
  Understudy understudy(scenario.agent(simulation.briefing()));
  Recording run;
  simulation.attach(understudy);
  simulation.attach(run);
  simulation.run();

  // The last frame is the end of the run, and no cycle.
  const auto in_cycles = [](std::vector<double> values) {
    values.pop_back();
    return values;
  };
  CHECK(std::ranges::max(understudy.speeds) > 0.9);
  CHECK(in_cycles(understudy.speeds) == in_cycles(run.series.at("command.speed")));
  CHECK(in_cycles(understudy.steerings) == in_cycles(run.series.at("command.steering")));
}

/// Drives at one speed, and keeps what it was told.
class Plodder final : public Agent {
 public:
  struct Options {
    double speed = 1;

    void describe(Fields& fields, const RobotSpec& /*robot*/) {
      fields.visit({"speed", Field::Real{&speed, {-50, 50, "m/s"}, "none"}, ""});
    }
  };

  Plodder(const Options& options, Briefing briefing)
      : told(std::move(briefing)), speed_(options.speed) {}

  using Agent::observe;
  void observe(const RangeScan& scan) override { last_scan = scan.taken; }
  Command control(Time /*now*/) override {
    ++cycles_;
    return {speed_, 0};
  }
  void publish(Signals& signals) const override {
    signals.add_metric("plodder.cycles", "", "", [this] { return cycles_; }, Metric::Kind::count);
    signals.add_event(EventKind::note, "it is tired", [this] { return cycles_ > 5 ? 1 : 0; });
  }

  Briefing told;
  Time last_scan{-1};

 private:
  double speed_;
  double cycles_ = 0;
};

Registry with_plodder() {
  Registry registry = Registry::built_in();
  registry.agents.add<Plodder>("plodder", "");
  return registry;
}

Scenario plodding(const std::vector<std::string>& overrides) {
  return scenario_from("duration = 4\nagent.type = 'plodder'", overrides, with_plodder());
}

std::vector<Vec2> corners_in(const Scenario& scenario, std::uint64_t seed) {
  const Simulation simulation(scenario, seed);
  std::vector<Vec2> corners;
  for (const Body& body : simulation.world().bodies()) {
    std::ranges::transform(body.tree->shapes().pieces, std::back_inserter(corners), &Piece::from);
  }
  return corners;
}

TEST_CASE("neither the agent nor the type of task changes the world") {
  const std::string change = GENERATE("agent.type=plodder", "task.type=wander", "task.type=hold",
                                      "task={type='tape', commands=[[0, 1, 0]]}",
                                      "task={type='route', waypoints=[[15, 5]]}");
  ScenarioLoader loader(with_plodder());
  const Scenario field = loader.load("field");
  const Scenario changed = loader.load("field", std::array{change});
  const Scenario stored = scenario_from(changed.resolved.to_toml(), {}, with_plodder());
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    INFO(change << ", seed " << seed);
    CHECK((corners_in(changed, seed) == corners_in(field, seed)));
    CHECK((corners_in(stored, seed) == corners_in(field, seed)));
  }
}

TEST_CASE("any agent is scored, within the car's limits, and adds metrics and events") {
  const Recording run = record(plodding({"agent.speed=40", "task={type='goal', at=[9, 0]}",
                                         "expect=[{metric='plodder.cycles', min=40, max=40}]"}));
  CHECK(run.result.outcome == Outcome::timeout);
  CHECK(run.last("truth.speed") == 1.5);
  CHECK(run.metric("goal_distance") == near(9 - 4.875, 1e-3));
  CHECK_FALSE(run.result.metric("position_rmse"));
  CHECK(run.result.passed());
  REQUIRE(run.marks.size() == 1);
  CHECK(run.marks[0].text() == "note it is tired");
  CHECK(run.marks[0].time == 500ms);

  CHECK_THROWS_WITH(record(plodding({"expect=[{metric='plodder.cycle', min=1}]"})),
                    has_text("unknown metric; the nearest is plodder.cycles"));
  CHECK_THROWS_WITH(record(plodding({"agent.speed=none"})), has_text("the agent gave the command"));
}

TEST_CASE("a caller steps a run, with the readings of each cycle at hand, and drives") {
  const Scenario scenario = plodding({"control.rate=7", "sensors.rangers.rate=7"});
  Simulation simulation(scenario, 1);
  Recording run;
  simulation.attach(run);
  int steps = 0;
  for (; !simulation.step(); ++steps) {
    CHECK(simulation.now() == to_time(steps / 7.0));
    CHECK(dynamic_cast<const Plodder&>(simulation.agent()).last_scan == simulation.now());
    simulation.drive(steps < 14 ? std::optional(Command{-0.01 * steps, 0}) : std::nullopt);
  }
  CHECK(steps == 28);
  CHECK(run.series.at("command.speed").at(13) == -0.13);
  CHECK(run.last("command.speed") == 1);
}

TEST_CASE("the controller makes a driver's commands safe, and a saved drive repeats them") {
  constexpr std::string_view kWall = "duration = 20\nworld.size = [12, 2]\nrobot.length = 0.6";
  const auto driven = [&](const std::string& avoidance) {
    const Scenario scenario = scenario_from(kWall, {"avoidance.type=" + avoidance});
    JudgedRun run(scenario, 1);
    run.simulation.run_until(1s);
    run.simulation.drive(Command{1, 0});
    return run.result(run.simulation.run());
  };
  CHECK(driven("none").metric("collisions") == 1);
  CHECK(driven("diagnosis").metric("collisions") == 0);
  CHECK(driven("diagnosis").metric("distance") > 4);
  CHECK(driven("diagnosis").digest ==
        record(kWall, {"agent.commands=[[1.05, 1, 0]]"}).result.digest);
}

TEST_CASE("brakes weaker than assumed change the run, and the agent is not told") {
  constexpr std::string_view kWallAhead = R"(
duration = 20
obstacles.end = { type = "wall", points = [[28, -50], [28, 50]] }
robot = { max_speed = 3, max_braking = 0.5, max_steering = 0.01 }
sensors.rangers.max_range = 30
task.type = "drive"
)";
  const std::string optimism = "assumed.robot.max_braking=4";
  const Recording honest = record(kWallAhead);
  const Recording misled = record(kWallAhead, {optimism});
  CHECK(honest.metric("distance") > 20);
  CHECK(honest.metric("collisions") == 0);
  CHECK(misled.metric("collisions_moving") >= 1);

  // Until it first brakes, it acts just as it would with the brakes that it was promised.
  const Recording promised = record(kWallAhead, {"robot.max_braking=4"});
  const std::vector<double>& commands = promised.series.at("command.speed");
  const auto braking = std::ranges::adjacent_find(commands, std::greater{});
  REQUIRE(braking - commands.begin() > 20);
  CHECK(std::equal(commands.begin(), braking + 2, misled.series.at("command.speed").begin()));
  CHECK(promised.metric("collisions") == 0);

  const Scenario scenario =
      scenario_from(kWallAhead, {optimism, "agent.type=plodder"}, with_plodder());
  const Simulation simulation(scenario, 1);
  CHECK(dynamic_cast<const Plodder&>(simulation.agent()).told.robot.car.max_braking == 4);
}

TEST_CASE("what is not assumed is the truth, also after a change to a stored scenario") {
  const Scenario scenario = scenario_from(R"(
robot = { length = 0.6, start = [1, 2] }
sensors = { landmarks.max_range = 7, rangers.fov = "200 deg" }
assumed = { robot = { length = 0.7, start = [1, 3] }, sensors.landmarks.range_noise = 0.2 })");
  CarSpec car = scenario.robot.car;
  car.length = 0.7;
  CHECK(scenario.assumed.car == car);
  CHECK(scenario.assumed.rangers == scenario.robot.rangers);
  CHECK(scenario.assumed.odometry.rate == 20);
  CHECK(scenario.first_guess.position == Vec2{1, 3});
  const LandmarkSensorSpec sensor = scenario.assumed.landmark_sensor.value_or(LandmarkSensorSpec{});
  CHECK(sensor.max_range == 7);
  CHECK(sensor.range_noise == 0.2);

  const Scenario stored = scenario_from(scenario.resolved.to_toml(), {"robot.max_speed=3"});
  car.max_speed = 3;
  CHECK(stored.assumed.car == car);
}

TEST_CASE("an assumption that no reading could fit is refused") {
  const auto [assignment, message] = GENERATE(table<std::string, std::string>({
      {"assumed.sensors.rangers.sectors=9", "must be 8, as it truly is"},
      {"assumed.sensors.camera.resolution=[32, 32]", "must be [160, 120], as it truly is"},
      {"assumed.sensors.landmarks.fov=1", "there is no [sensors.landmarks]"},
      {"assumed.robot.max_brakng=1", "the nearest is max_braking"},
      {"assumed.robot.max_braking=0", "must be a number from 0.01"},
  }));
  CHECK_THROWS_WITH(scenario_from("[sensors.camera]", {assignment}), has_text(message));
}

TEST_CASE("a localiser that is told too short a latency still uses its scans") {
  const Scenario scenario = ScenarioLoader().load(
      "crowd", std::array<std::string, 3>{"assumed.sensors.landmarks.latency=0", "duration=15",
                                          "sensors.odometry.heading_noise=0.05"});
  CHECK(record(scenario).metric("position_rmse") < 0.1);
}

TEST_CASE("an agent's random numbers follow the seed, and are none of the world's") {
  const Scenario scenario = plodding({});
  const auto first_draw = [&](std::uint64_t seed) {
    return Simulation(scenario, seed).briefing().random("rangers.noise").uniform();
  };
  CHECK(first_draw(1) == first_draw(1));
  CHECK(first_draw(1) != first_draw(2));
  CHECK(first_draw(1) != RandomStream(1, "rangers.noise").uniform());

  // Nothing else is random here.
  const auto digest_of = [](const std::string& seed) {
    return record(R"(
duration = 1
landmarks.points = [[3, 1], [4, -2]]
sensors.rangers.noise = 0
sensors.landmarks = { range_noise = 0, bearing_noise = 0, detection_probability = 1 }
localizer = { type = "particle", particles = 20, start = [0, 0] })",
                  {seed})
        .result.digest;
  };
  CHECK(digest_of("seed=1") != digest_of("seed=2"));
}

/// States a mission of its own, and stops 5 m down the road.
class Errand final : public Task {
 public:
  using Options = NoOptions;

  Errand(const Options& /*options*/, const Briefing& /*briefing*/) {}

  Wish desire(const Situation& situation) override {
    return {{situation.car.pose.position.x < 5 ? 1.0 : 0.0, 0}};
  }
  Progress progress() const override { return Progress::last_leg; }
  std::optional<Goal> goal() const override { return Goal{{5, 0}, 0.5}; }
};

TEST_CASE("a task of one's own is judged by the goal that it states") {
  Registry registry = Registry::built_in();
  registry.tasks.add<Errand>("errand", "");
  const Recording run = record(scenario_from("task.type = 'errand'", {}, registry));
  CHECK(run.result.outcome == Outcome::goal_reached);
  CHECK(run.last("truth.speed") == 0);
}

}  // namespace
}  // namespace fuseloop::test
