#include "sim/config/csv.hpp"
#include "sim/run/run.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/episodes.hpp"
#include "tests/support/files.hpp"
#include "tests/support/runs.hpp"

namespace fuseloop::test {
namespace {

TEST_CASE("random robots reach 95% of the reachable goals, and touch nothing") {
  int reachable = 0;
  int reached = 0;
  for (std::uint64_t number = 0; number < 200; ++number) {
    const Episode episode = run_episode(number);
    INFO("episode " << number);
    CHECK(episode.result.metric("collisions") == 0);
    reachable += episode.reachable ? 1 : 0;
    reached += episode.reachable && episode.result.outcome == Outcome::goal_reached ? 1 : 0;
  }
  CHECK(reachable > 180);
  CHECK(reached >= 0.95 * reachable);
}

TEST_CASE("BARN: 95% success, no collision and a score of 0.42") {
  const auto barn = public_data("barn");
  if (!barn) {
    return;
  }
  const CsvTable index =
      read_csv(*barn / "index.csv", std::array<std::string_view, 2>{"world", "optimal_time"});
  const auto worlds = static_cast<double>(index.rows());
  double successes = 0;
  double score = 0;
  for (std::size_t i = 0; i < index.rows(); ++i) {
    const std::string file = *barn / fmt::format("worlds/world_{}.csv", index.row(i)[0]);
    const Scenario scenario = ScenarioLoader().load(source_path("tests/bench/workloads/barn.toml"),
                                                    std::array{"obstacles.field.file=" + file});
    const RunResult result = run_scenario(scenario, scenario.seed);
    INFO(file);
    CHECK(result.metric("collisions") == 0);
    if (const auto time = result.metric("time_to_goal")) {
      const double optimal = index.row(i)[1];
      successes += 1;
      score += optimal / std::clamp(*time, 2 * optimal, 8 * optimal) / worlds;
    }
  }
  CHECK(successes >= 0.95 * worlds);
  CHECK(score >= 0.42);
}

constexpr std::string_view kSmallCar = R"(
duration = 300
robot = { length = 0.8, max_steering = 0.6 }
task = { type = "goal", at = [12, 0], tolerance = 1 }
)";

TEST_CASE("a goal that is walled in, or walled out, ends as stuck") {
  const std::string walls = GENERATE("[[10, 2], [14, 2], [14, -2], [10, -2], [10, 2]]",
                                     "[[-3, 3], [4, 3], [4, -3], [-3, -3], [-3, 3]]");
  const Recording run = record(kSmallCar, {"obstacles.pen={type='wall', points=" + walls + "}"});
  CHECK(run.result.outcome == Outcome::stuck);
  CHECK(run.metric("goal_reached") == 0);
  CHECK(run.metric("collisions") == 0);
}

TEST_CASE("it turns round in several moves where one will not do") {
  const Recording run = record(
      kSmallCar, {"task.at=[-6, 0]", "obstacles.left={type='wall', points=[[-30, 0.9], [30, 0.9]]}",
                  "obstacles.right={type='wall', points=[[-30, -0.9], [30, -0.9]]}"});
  CHECK(run.result.outcome == Outcome::goal_reached);
  CHECK(std::abs(run.last("truth.heading")) > 2.5);
  CHECK(std::ranges::min(run.series.at("truth.speed")) < -0.1);
  CHECK(run.metric("collisions") == 0);
}

TEST_CASE("a slow car backs out of a long alley") {
  const Recording run = record(ScenarioLoader().load(
      "dead_end",
      std::array<std::string, 5>{
          "robot.max_speed=0.4", "duration=400", "task.at=[24, 0]", "task.tolerance=2",
          "obstacles.alley.points=[[3, 4], [3, 0.9], [13, 0.9], [13, -0.9], [3, -0.9], [3, -4]]"}));
  CHECK(run.result.outcome == Outcome::goal_reached);
  CHECK(run.metric("distance") > 45);
  CHECK(run.metric("collisions") == 0);
}

TEST_CASE("nothing is assumed behind or beside the start, unless the user promises it") {
  const std::vector<std::string> boxed_in{
      "obstacles.front={type='wall', points=[[0.8, -3], [0.8, 3]]}", "duration=90"};
  const Recording careful = record(kSmallCar, boxed_in);
  CHECK(careful.result.outcome == Outcome::stuck);
  CHECK(std::ranges::min(careful.series.at("truth.x")) > -0.02);

  std::vector<std::string> promised = boxed_in;
  promised.emplace_back("avoidance.start_clearance=2");
  CHECK(record(kSmallCar, promised).result.outcome == Outcome::goal_reached);
}

TEST_CASE("rangers on the bumper, narrow or all round, will do") {
  const std::string rangers = GENERATE("{mount=[0.42, 0, 0]}", "{fov='120 deg', mount=[0.4, 0, 0]}",
                                       "{fov='360 deg', sectors=16}", "{sectors=32, rate=5}");
  const Recording run =
      record(ScenarioLoader().load("field", std::array{"sensors.rangers=" + rangers}));
  INFO(rangers);
  CHECK(run.result.outcome == Outcome::goal_reached);
}

TEST_CASE("a route gets round a blocked leg, and leaves out a waypoint inside an obstacle") {
  const Recording run = record(
      kSmallCar, {"task={type='route', waypoints=[[10, 0], [18, 0], [26, 0]]}",
                  "obstacles.cup={type='wall', points=[[3, 2], [5, 2], [5, -2], [3, -2]]}",
                  "obstacles.shed={type='box', at=[18, 0], size=[4, 4]}", "task.tolerance=1.5"});
  CHECK(run.result.outcome == Outcome::goal_missed);
  CHECK(run.metric("waypoints_missed") == 1);
  CHECK(run.metric("goal_distance") < 1.5);
  CHECK(run.metric("collisions") == 0);
}

TEST_CASE("a wanderer finds its way out of nooks") {
  const Scenario scenario = ScenarioLoader().load(
      source_path("tests/bench/workloads/wander.toml"),
      std::array<std::string, 4>{"duration=300", "world.size=[12, 12]", "robot.start=[6, 6, 0]",
                                 "obstacles.field.count=25"});
  for (std::uint64_t seed = 1; seed <= 12; ++seed) {
    const RunResult result = run_scenario(scenario, seed);
    INFO("seed " << seed);
    CHECK(result.metric("collisions") == 0);
    CHECK(result.metric("distance") > 150);
  }
}

TEST_CASE("a prior map saves exploring") {
  const Scenario briefed = ScenarioLoader().load("building");
  Scenario unbriefed = briefed;
  unbriefed.prior_walls = nullptr;
  const Recording run = record(briefed);
  CHECK(run.result.outcome == Outcome::goal_reached);
  CHECK(run.metric("distance") < 0.9 * record(unbriefed).metric("distance"));
}

/// Dead reckoning that jumps to and fro.
class JumpyLocalizer final : public Localizer {
 public:
  using Options = NoOptions;

  JumpyLocalizer(const Options& /*options*/, const Briefing& briefing)
      : first_guess_(briefing.first_guess) {}

  using Localizer::observe;
  void observe(const OdometryReading& reading) override {
    const double time = to_seconds(reading.taken);
    const bool astray = time < 12 && std::fmod(time, 4) > 2;
    estimate_.world_from_odom = first_guess_ * (astray ? Pose{{1, -2}, 0.5} : Pose{});
  }
  const Estimate& estimate() const override { return estimate_; }

 private:
  Pose first_guess_;
  Estimate estimate_;
};

TEST_CASE("jumps of the localiser do not corrupt the memory") {
  Registry registry = Registry::built_in();
  registry.localizers.add<JumpyLocalizer>("jumpy", "For this test.");
  const Scenario scenario =
      ScenarioLoader(registry).load("field", std::array<std::string, 1>{"localizer.type=jumpy"});
  int reached = 0;
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    const RunResult result = run_scenario(scenario, seed);
    CHECK(result.metric("collisions") == 0);
    reached += result.outcome == Outcome::goal_reached ? 1 : 0;
  }
  CHECK(reached >= 8);
}

TEST_CASE("the dynamic window stops for a wall, and crosses a field") {
  const Recording run =
      record(kSmallCar, {"avoidance={type='dwa', memory=false}", "task.type=drive", "duration=20",
                         "obstacles.end={type='wall', points=[[6, -90], [6, 90]]}"});
  CHECK(run.metric("collisions") == 0);
  CHECK(run.metric("distance") > 4);
  CHECK(record(ScenarioLoader().load("slalom", std::array<std::string, 1>{"avoidance.type=dwa"}))
            .result.passed());
}

}  // namespace
}  // namespace fuseloop::test
