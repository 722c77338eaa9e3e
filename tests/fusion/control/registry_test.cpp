#include "fusion/command/plain_expert.hpp"
#include "fusion/core/defaults.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/runs.hpp"

namespace fuseloop::test {
namespace {

class SpeedLimit final : public PlainExpert {
 public:
  struct Options {
    double limit = 0.5;
    double beyond = 0;

    void describe(Fields& fields, const RobotSpec& /*robot*/) {
      fields.real("limit", limit, {0, 10, "m/s"}, "The speed that it has no objection to.");
      fields.real("beyond", beyond, unitless(-1, 2), "The consistency of anything faster.");
    }
  };

  SpeedLimit(const Options& options, const Briefing& briefing)
      : PlainExpert("slow", briefing), options_(options) {}

 private:
  double consistency(Command command, const Situation& /*situation*/) const override {
    return command.speed > options_.limit ? options_.beyond : 1;
  }

  Options options_;
};

Registry with_speed_limit() {
  Registry registry = Registry::built_in();
  registry.experts.add<SpeedLimit>("slow", "Keeps to a speed limit.");
  return registry;
}

constexpr std::string_view kOpenRoad = "duration = 4\ntask.type = 'drive'\n";
const std::string limited_road = std::string(kOpenRoad) + "[avoidance.experts.slow]\n";

Recording record_with_limit(std::string_view toml, const std::vector<std::string>& overrides = {}) {
  return record(scenario_from(toml, overrides, with_speed_limit()));
}

TEST_CASE("a registered expert joins the product where the scenario has its table") {
  const std::string type = GENERATE("avoidance.type=diagnosis", "avoidance.type=inverse");
  CHECK(record_with_limit(limited_road, {type}).last("command.speed") == near(0.45, 0.05));
  CHECK(record_with_limit(kOpenRoad, {type, "avoidance.experts.slow.limit=1"})
            .last("command.speed") == near(0.95, 0.05));
}

TEST_CASE("an expert that is absent or switched off changes nothing") {
  const std::string plain = record(kOpenRoad).result.digest;
  CHECK(record_with_limit(kOpenRoad).result.digest == plain);
  CHECK(record_with_limit(limited_road, {"avoidance.experts.slow.enabled=false"}).result.digest ==
        plain);
}

TEST_CASE("an expert is refused where it would go unheard, unless it was inherited") {
  CHECK_THROWS_WITH(record_with_limit(kOpenRoad, {"avoidance.experts.slwo.limit=1"}),
                    has_text("the nearest is slow"));
  CHECK_THROWS_WITH(record(limited_road), has_text("avoidance.experts"));
  CHECK_THROWS_WITH(record_with_limit("avoidance = { type = 'dwa', experts.slow = {} }"),
                    has_text("avoidance.experts"));
  CHECK(record_with_limit(limited_road, {"avoidance.type=none"}).last("command.speed") > 1);
}

TEST_CASE("a consistency that is no probability ends the run, with the expert's name") {
  const std::string beyond = GENERATE("-0.5", "1.5");
  CHECK_THROWS_WITH(record_with_limit(limited_road, {"avoidance.experts.slow.beyond=" + beyond}),
                    has_text("the expert slow gave " + beyond));
}

TEST_CASE("a name can be registered once") {
  CHECK_THROWS_WITH(with_speed_limit().experts.add<SpeedLimit>("slow", ""), has_text("named slow"));
}

class Impostor final : public Task {
 public:
  using Options = NoOptions;

  Impostor(const Options& /*options*/, const Briefing& /*briefing*/) {}

  Wish desire(const Situation& /*situation*/) override { return {}; }
  void publish(Signals& signals) const override {
    signals.add("truth.x", "m", "", [] { return 0; });
  }
};

TEST_CASE("a signal's name can be published once") {
  Registry registry = Registry::built_in();
  registry.tasks.add<Impostor>("impostor", "");
  CHECK_THROWS_WITH(record(scenario_from("task.type = 'impostor'", {}, registry)),
                    has_text("a signal named truth.x"));
}

TEST_CASE("without a scenario, options get the defaults that an empty one gives") {
  Defaults defaults;
  RobotSpec robot;
  robot.car.describe(defaults);
  robot.rangers.describe(defaults, robot.car);
  const RobotSpec bound = scenario_from("").robot;
  CHECK(robot.car == bound.car);
  CHECK(robot.rangers == bound.rangers);

  const Registry registry = Registry::built_in();
  CHECK(registry.tasks.choose(defaults, "wander", robot));
  CHECK_THROWS_WITH(registry.tasks.choose(defaults, "tape", robot), "commands: has no default");
  CHECK_THROWS_WITH(registry.tasks.choose(defaults, "goal", robot)({robot, Pose{}}),
                    has_text("needs a mission with waypoints"));
  CHECK_THROWS_WITH(registry.tasks.choose(defaults, "fly", robot), "type: cannot be fly");
}

}  // namespace
}  // namespace fuseloop::test
