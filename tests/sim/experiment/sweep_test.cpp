// What a sweep computes and refuses.
#include <sys/inotify.h>
#include <unistd.h>

#include "sim/config/files.hpp"
#include "sim/experiment/sweep/database.hpp"
#include "sim/experiment/sweep/statistics.hpp"
#include "sim/trace/json.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/sweeps.hpp"

namespace fuseloop::test {
namespace {

TEST_CASE_METHOD(SweepFixture, "each row of a sweep is what `run --set` gives, in plan order") {
  REQUIRE(sweep("out", {"--vary", "robot.length=1,2.5", "--vary", "robot.start=[0,0],[-1,0]",
                        "--seeds", "2", "--first-seed", "7", "--set", "robot.max_speed=1"})
              .exit_code == 0);
  const std::vector<TextRow> rows = read_text_rows(folder / "out/runs.csv");
  CHECK(column_of(rows, "robot.length") == Words{"1", "1", "1", "1", "2.5", "2.5", "2.5", "2.5"});
  CHECK(column_of(rows, "seed") == Words{"7", "8", "7", "8", "7", "8", "7", "8"});
  for (const TextRow& row : rows) {
    const Json result = Json::parse(
        fuseloop({"run", "drive.toml", "--json", "--seed", row.at("seed"), "--set",
                  "robot.max_speed=1", "--set", "robot.length=" + row.at("robot.length"), "--set",
                  "robot.start=" + row.at("robot.start")})
            .out);
    CHECK(result["digest"] == row.at("digest"));
    CHECK(result["outcome"] == row.at("outcome"));
    for (const auto& [name, value] : result["metrics"].items()) {
      CHECK(value == (row.at(name).empty() ? Json() : Json::parse(row.at(name))));
    }
  }
}

TEST_CASE_METHOD(SweepFixture, "the summary pairs each point with the chosen baseline") {
  const Finished run = sweep(
      "out", {"--vary", "duration=2,30", "--seeds", "6", "--baseline", "duration=30.0", "--json"});
  std::vector<double> distances;
  for (const std::string& cell : column_of(read_text_rows(folder / "out/runs.csv"), "distance")) {
    distances.push_back(std::stod(cell));
  }
  const SampleMean difference =
      paired_mean_difference(std::span(distances).first(6), std::span(distances).last(6));

  const std::vector<TextRow> points = read_text_rows(folder / "out/summary.csv");
  CHECK(std::stod(points[0].at("distance_diff_low")) == difference.low);
  CHECK(std::stod(points[1].at("distance_mean")) == mean_of(std::span(distances).last(6)).value);
  CHECK(column_of(points, "goal_reached_mean") == Words{"0", "1"});
  CHECK(column_of(points, "goal_reached_diff") == Words{"-1", ""});
  CHECK(column_of(points, "time_to_goal_n") == Words{"0", "6"});
  CHECK(points[0].at("time_to_goal_mean").empty());
  CHECK(Json::parse(run.out)["summary"][0]["metrics"]["distance"]["difference"]["high"] ==
        difference.high);

  REQUIRE(fuseloop({"merge", "out", "--baseline", "duration=2"}).exit_code == 0);
  CHECK(column_of(read_text_rows(folder / "out/summary.csv"), "goal_reached_diff") ==
        Words{"", "1"});
}

TEST_CASE_METHOD(SweepFixture, "a baseline that names one key keeps the others equal") {
  sweep("out", {"--vary=task.speed=0.5,1", "--vary=duration=2,3,4", "--seeds=2",
                "--baseline=task.speed=1"});
  REQUIRE(fuseloop({"merge", "out"}).exit_code <= 1);
  const std::vector<TextRow> points = read_text_rows(folder / "out/summary.csv");
  CHECK(column_of(points, "baseline") == Words{"4", "5", "6", "4", "5", "6"});
  CHECK(std::stod(points[1].at("distance_diff")) ==
        near(std::stod(points[1].at("distance_mean")) - std::stod(points[4].at("distance_mean")),
             1e-9));
}

TEST_CASE_METHOD(SweepFixture, "the worst run comes with a command that repeats it") {
  const std::string out = "it's $out";
  const Finished run = sweep(out, {"--seeds", "9", "--worst", "position_rmse"});
  const TextRow worst =
      std::ranges::max(read_text_rows(folder / out / "runs.csv"), {},
                       [](const TextRow& row) { return std::stod(row.at("position_rmse")); });
  std::filesystem::remove(folder / "posts.csv");
  CHECK(Json::parse(run_printed_command(run.out, folder.path()).out)["digest"] ==
        worst.at("digest"));
}

TEST_CASE_METHOD(SweepFixture, "a sweep fails if an expectation does at any point") {
  const Words expect{"--seeds", "2", "--set", "expect=[{outcome='goal_reached'}]", "--vary"};
  CHECK(sweep("good", joined(expect, {"duration=20,30"})).exit_code == 0);
  CHECK(sweep("bad", joined(expect, {"duration=1,30"})).exit_code == 1);
  CHECK(column_of(read_text_rows(folder / "bad/runs.csv"), "passed") == Words{"0", "0", "1", "1"});
}

TEST_CASE_METHOD(SweepFixture, "a varied type drops the keys that --set gave another type") {
  CHECK(sweep("out", {"--set", "task.speed=1", "--vary", "task.type=route,hold", "--seeds", "1"})
            .exit_code == 0);
}

TEST_CASE_METHOD(SweepFixture, "a sweep file names files from its own folder") {
  folder.write("study/near.csv", "x,y,radius\n5,3,0.2\n");
  folder.write("study/far.csv", "x,y,radius\n5,9,0.2\n");
  folder.write("study/worlds.toml", R"(format = 1
    scenario = "../drive.toml"
    seeds = 1
    vary = [{key = "obstacles.posts.file", values = ["near.csv", "far.csv"]}])");
  REQUIRE(fuseloop({"sweep", "study/worlds.toml", "--out", "out"}).exit_code == 0);
  const Words gaps = column_of(read_text_rows(folder / "out/runs.csv"), "min_clearance");
  CHECK(std::stod(gaps.at(1)) - std::stod(gaps.at(0)) == near(6, 1));
}

TEST_CASE_METHOD(SweepFixture, "a user's text stays text in the tables, and numbers stay numbers") {
  REQUIRE(sweep("out", {"--vary", R"x(description="=1+1","a,\"b'); DROP TABLE runs")x", "--vary",
                        "robot.start[1]=-0.5", "--set", "robot.start=[0,0]", "--seeds", "1"})
              .exit_code == 0);
  const std::vector<TextRow> rows = read_text_rows(folder / "out/runs.csv");
  CHECK(column_of(rows, "description") == Words{"'=1+1", "a,\"b'); DROP TABLE runs"});
  CHECK(column_of(rows, "robot.start[1]") == Words{"-0.5", "-0.5"});
  Words stored;
  SweepDatabase(folder / "out/sweep.sqlite", SweepDatabase::Access::read)
      .run(R"(SELECT description FROM runs JOIN points USING (point) WHERE "robot.start[1]" < 0)",
           {}, [&](const auto& row) { stored.push_back(row.text(0)); });
  CHECK(stored == Words{"=1+1", "a,\"b'); DROP TABLE runs"});
}

TEST_CASE_METHOD(SweepFixture, "bad input is refused before any run, and leaves no folder") {
  const auto [arguments, message] = GENERATE(table<Words, std::string>({
      {{"--seeds=1", "--vary=robot.length=1,99"}, "at point 2: robot.length=99"},
      {{"--seeds=1", "--vary=robot.start=[0,0],[6,4]"}, "would overlap"},
      {{"--seeds=1", "--vary=duration=1", "--vary=duration=2"}, "is varied twice"},
      {{"--seeds=1", "--vary=robot.length=1,2", "--vary=robot={length=0.5}"}, "overwrites it"},
      {{"--seeds=1", "--vary=robot.start=[0,0],[0,1]", "--vary=robot.start[1]=2"}, "overwrites it"},
      {{"--seeds=1", "--slurm=5", "--sbatch=--array=1-9%2"}, "must be the shards 1-5"},
      {{"--seeds=1", "--vary=duration=1,2", "--baseline=duration=3"}, "no such point"},
      {{"--seeds=1", "--worst=colisions"}, "the nearest is collisions"},
      {{"--seeds=1", "--shard=0/3"}, "must be K/N"},
      {{"--seeds=1", "--shard=1/2", "--slurm=2"}, "cannot stand with"},
      {{"--seeds=1", "--jobs=0"}, "--jobs 0: must be from 1"},
      {{"--seeds=1", "--timeout=nan"}, "must be above 0"},
      {{"--seeds=-1"}, "--seeds -1: must be from 1"},
      {{"--seeds=1000000", "--vary=duration=1:1000:1"}, "at most 100000000 runs"},
      {{"--jobs=1"}, "--seeds N is required"},
  }));
  const Finished run = sweep("out", arguments);
  CHECK(run.exit_code == 2);
  CHECK_THAT(run.err, has_text(message));
  CHECK(!exists(folder / "out"));
}

TEST_CASE_METHOD(SweepFixture, "a sweep leaves a user's folder alone") {
  folder.write("mine/runs.csv", "precious");
  CHECK(sweep("mine", {"--seeds", "1"}).exit_code == 2);
  CHECK(sweep("mine/new/..", {"--seeds", "1"}).exit_code == 2);
  CHECK(!exists(folder / "mine/new"));
  CHECK(fuseloop({"merge", "mine"}).exit_code == 2);
  CHECK(runs_csv("mine") == "precious");
  CHECK(!exists(folder / "mine/sweep.lock"));
}

TEST_CASE_METHOD(SweepFixture, "a dry run counts and estimates, and writes nothing") {
  const Json forecast = Json::parse(
      sweep("out", {"--vary", "duration=1:5:1", "--seeds", "7", "--dry-run", "--json"}).out);
  CHECK(forecast["runs"] == 35);
  CHECK(forecast["estimated_seconds"] > 0);
  CHECK(!exists(folder / "out"));
  CHECK(sweep("out", {"--vary", "duration=1,-1", "--seeds", "7", "--dry-run"}).exit_code == 2);
}

TEST_CASE_METHOD(SweepFixture, "each worker reads a map once, however many points and seeds") {
  REQUIRE(fuseloop({"sweep", "workshop_route", "--set", "expect=[]", "--vary", "duration=1:4:1",
                    "--seeds", "1", "--out", "out"})
              .exit_code == 0);
  const int watch = inotify_init1(IN_NONBLOCK);
  // Closing is watched too, since equal events in a row count as one.
  inotify_add_watch(watch, (folder / "out/plan/inputs/1/workshop.png").c_str(), IN_OPEN | IN_CLOSE);
  REQUIRE(fuseloop({"sweep", "out", "--seeds", "10", "--jobs", "1"}).exit_code == 0);
  std::array<char, 100 * sizeof(inotify_event)> events{};
  // The sweep itself reads it before and after, to see that nobody has edited it.
  CHECK(read(watch, events.data(), events.size()) == 6 * sizeof(inotify_event));
  close(watch);
}

TEST_CASE_METHOD(SweepFixture, "a refusal by sbatch is passed on, and the sweep can go on here") {
  const auto sbatch = folder.write("bin/sbatch", "#!/bin/sh\necho 'no such account' >&2\nexit 1\n");
  permissions(sbatch, std::filesystem::perms::owner_all);
  const Finished run = run_program(joined({"env", "PATH=" + sbatch.parent_path().string()},
                                          command("out", {"--seeds", "2", "--slurm", "2"})),
                                   folder.path());
  CHECK(run.exit_code == 2);
  CHECK_THAT(run.err, has_text("no such account"));
  CHECK(sweep("out", {"--seeds", "2"}).exit_code == 0);
}

TEST_CASE_METHOD(SweepFixture,
                 "an array's throttle reaches the shards, and the merge is no array") {
  const auto sbatch = folder.write("bin/sbatch", "#!/bin/sh\necho \"$@\" >> calls\necho 7\n");
  permissions(sbatch, std::filesystem::perms::owner_all);
  const Words array = GENERATE(Words{"--sbatch=--array=1-100%10"}, Words{"--sbatch=-a%10"},
                               Words{"--sbatch=--array", "--sbatch=1-100%10"});
  REQUIRE(run_program(joined({"env", "PATH=" + sbatch.parent_path().string()},
                             command("out", joined({"--seeds=2", "--slurm=100"}, array))),
                      folder.path())
              .exit_code == 0);
  const std::string calls = read_file(folder / "calls");
  CHECK_THAT(calls.substr(0, calls.find('\n')), has_text(" --array=1-100%10 --wrap"));
  CHECK_THAT(calls.substr(calls.find('\n')), has_text("afterany:7") && !has_text("%10"));
}

TEST_CASE_METHOD(SweepFixture,
                 "overrides of a stored scenario reach its defaults, as in the original") {
  // A given value stays, even if it equals its default.
  const Words given = GENERATE(Words{}, Words{"--set=task.speed=1.5"});
  fuseloop(joined({"run", "drive.toml", "--out", "run"}, given));
  const Words vary{"--seeds=1", "--vary=robot.max_speed=1.5,3", "--vary=robot.length=1,2"};
  sweep("original", joined(vary, given));
  sweep("one", joined({"--seeds=1"}, given));
  folder.write("child.toml", "extends = 'run'");
  int number = 0;
  for (const char* stored : {"run", "one/plan/point-1.toml", "child.toml"}) {
    const std::string out = std::to_string(++number);
    REQUIRE(fuseloop(joined({"sweep", stored, "--out", out}, vary)).exit_code == 0);
    CHECK(runs_csv(out) == runs_csv("original"));
  }
  CHECK_THAT(fuseloop({"check", "run", "--resolved", "--set=robot.max_speed=3"}).out,
             has_text(given.empty() ? "\nspeed = 3 " : "\nspeed = 1.5\n"));
  CHECK_THAT(fuseloop({"check", "run", "--resolved", "--set=sensors.rangers.mount[1]=0.25"}).out,
             has_text(", 0.25, 0]\n"));
}

TEST_CASE_METHOD(SweepFixture, "a name that is both a run folder and a scenario is refused") {
  const std::string name = GENERATE("drive", "starter");
  REQUIRE(fuseloop({"run", name, "--seed", "7", "--out", name}).exit_code == 0);
  for (const char* verb : {"run", "check", "test"}) {
    CHECK_THAT(fuseloop({verb, name}).err, has_text("may mean the run folder " + name + "/ or"));
  }
  CHECK(Json::parse(fuseloop({"run", name + "/", "--json"}).out)["seed"] == 7);
  folder.write("child.toml", "extends = '" + name + "'");
  CHECK(Json::parse(fuseloop({"run", "child.toml", "--json"}).out)["seed"] == 1);
}

}  // namespace
}  // namespace fuseloop::test
