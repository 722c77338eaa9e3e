#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"
#include "tests/support/runs.hpp"

namespace fuseloop::test {
namespace {

using Overrides = std::vector<std::string>;

Recording play(const std::string& name, const Overrides& overrides = {}) {
  return record(ScenarioLoader().load(source_path("scenarios/" + name + ".toml"), overrides));
}

std::string failures_of(const Recording& run) {
  std::string text;
  for (const Verdict& verdict : run.result.verdicts) {
    text += verdict.passed ? "" : verdict.claim + ": " + verdict.observed + "\n";
  }
  return text;
}

TEST_CASE("the canonical cases hold, in other colours too") {
  const std::string name =
      GENERATE("natural_accretion", "natural_attrition", "causal_accretion", "causal_revision",
               "spontaneous_causation", "spontaneous_revision", "true_poster", "tag");
  const std::string seed = GENERATE("seed=1", "seed=2");
  INFO(name << ", " << seed);
  CHECK_THAT(failures_of(play("canonical/" + name, {seed})), Catch::Matchers::Equals(""));

  Overrides repainted{seed,
                      "obstacles.poster.colours=[[128, 0, 160], [0, 200, 200], [255, 128, 0]]"};
  if (name == "spontaneous_revision") {
    repainted.emplace_back("obstacles.look_alike.colours.0=[128, 0, 160]");
    repainted.emplace_back("obstacles.look_alike.colours.1=[0, 200, 200]");
  }
  CHECK_THAT(failures_of(play("canonical/" + name, repainted)), Catch::Matchers::Equals(""));
}

TEST_CASE("the canonical cases fail on their total belief under other rules") {
  const auto [change, name] = GENERATE(table<std::string, std::string>({
      {"belief.rule=dempster", "natural_attrition"},
      {"belief.rule=dempster", "causal_revision"},
      {"belief.rule=dempster", "spontaneous_revision"},
      {"belief.rule=adaptive_termwise", "spontaneous_revision"},
      {"belief.n=0.2", "causal_accretion"},
      {"belief.n=0.2", "spontaneous_causation"},
  }));
  CHECK_THAT(failures_of(play("canonical/" + name, {change})),
             has_text("belief.held") || has_text("belief.total"));
}

TEST_CASE("the showcase holds") {
  CHECK_THAT(failures_of(play("showcase", {GENERATE("seed=1", "seed=2", "seed=3")})),
             Catch::Matchers::Equals(""));
}

TEST_CASE("a robot that stops at a look-alike has not reached its target") {
  const Recording run =
      play("canonical/spontaneous_revision", {"belief.rule=dempster", "duration=20"});
  CHECK(run.result.outcome == Outcome::goal_missed);
  CHECK(run.metric("target_reached") == 0);
  CHECK(run.metric("time_wasted") == near(run.result.sim_time, 0.25));
}

TEST_CASE("a give-up counts as abandoning the target only if that was the target, and there") {
  CHECK(play("canonical/causal_revision").metric("targets_abandoned") == 1);
  CHECK(play("canonical/natural_attrition").metric("targets_abandoned") == 0);
  CHECK(play("canonical/spontaneous_revision").metric("targets_abandoned") == 0);
}

TEST_CASE("belief, and no timer, ends a pursuit") {
  const auto time_held = [](const Overrides& overrides) {
    return std::ranges::count(play("canonical/causal_revision", overrides).series.at("belief.held"),
                              1);
  };
  CHECK(time_held({"belief.n=0.5"}) < time_held({"belief.n=0.8"}));
  CHECK(time_held({"belief.n=0.8"}) < time_held({"belief.n=0.9"}));
  CHECK(time_held({"belief.give_up=0.9"}) < time_held({}));
}

TEST_CASE("the scenario can change the fuzzy sets, hedges and rules") {
  const auto n = [](const Overrides& overrides) {
    return play("canonical/room", overrides).last("belief.n");
  };
  CHECK(n({}) == near(0.8, 1e-3));
  CHECK(n({"belief.hedges.generally=2"}) == near(0.875, 1e-3));
  CHECK(n({"belief.table.good_same=neutral"}) == near(0.5, 1e-3));
  CHECK(n({"belief.sets.optimistic=[0.6, 0.7, 0.7, 0.8]"}) == near(0.7, 1e-3));
}

TEST_CASE(
    "the paper's rule drops a target that is hidden during an approach, and its rivals do not") {
  const auto abandoned = [](const std::string& change) {
    return play("canonical/true_poster",
                {change,
                 "obstacles.screen={type='box', size=[0.1, 1.5], path=[[2, 10, 4], [6, 10, 12]]}"})
        .metric("targets_abandoned");
  };
  CHECK(abandoned("belief.rule=adaptive") >= 1);
  CHECK(abandoned("belief.rule=bernoulli") == 0);
  CHECK(abandoned("belief.occlusion_degrades=true") == 0);
}

TEST_CASE("it turns to search, passes over what it has rejected, and finds the target behind it") {
  const Recording run =
      play("canonical/spontaneous_revision",
           {"duration=40", "robot.start=[7, 8, 0]", "obstacles.look_alike.at=[14, 8]",
            "obstacles.poster={hidden=false, at=[2, 10]}", "belief.rule=bernoulli"});
  CHECK(run.metric("give_ups") == 1);
  CHECK(run.metric("target_reached") == 1);
}

TEST_CASE("it pursues round a low obstacle, with late frames, and with no memory") {
  const std::string change =
      GENERATE("seed=1", "sensors.camera.latency=0.3", "avoidance.memory=false");
  const Recording run =
      play("canonical/true_poster",
           {change, "duration=40", "belief.rule=bernoulli", "obstacles.poster.at=[13, 8]",
            "obstacles.kerb={type='disc', at=[7, 8.2], radius=0.3, height=0.1}"});
  CHECK(run.metric("collisions") == 0);
  CHECK(run.metric("target_reached") == 1);
}

TEST_CASE("where a hidden target really is changes no command") {
  const auto steering = [](double y) {
    return play("canonical/true_poster",
                {"belief.rule=bernoulli", "duration=5",
                 "obstacles.screen={type='wall', points=[[10, 0], [10, 16]], hidden=true}",
                 fmt::format("events=[{{at=2, do='show', obstacle='screen'}}, {{at=2, do='move', "
                             "obstacle='poster', to=[11, {}]}}]",
                             y)})
        .series.at("command.steering");
  };
  CHECK(steering(5) == steering(11));
}

}  // namespace
}  // namespace fuseloop::test
