#include <regex>

#include <fmt/format.h>

#include "sim/config/files.hpp"
#include "sim/trace/json.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/sweeps.hpp"

namespace fuseloop::test {
namespace {

struct RegressionFixture : SweepFixture {
  /// Writes a scenario that extends drive.toml.
  void write_case(const std::string& name, const std::string& body) const {
    folder.write(name, fmt::format("extends = '{}'\n{}\n", (folder / "drive.toml").string(), body));
  }

  void edit(const std::string& name, const std::string& pattern, const std::string& with) const {
    const std::string text = read_file(folder / name);
    REQUIRE(std::regex_search(text, std::regex(pattern)));
    folder.write(name, std::regex_replace(text, std::regex(pattern), with));
  }
};

TEST_CASE("every bundled scenario passes as a regression test") {
  const Finished run = run_fuseloop({"test", source_path("scenarios"), "--json"});
  INFO(run.out << run.err);
  CHECK(run.exit_code == 0);
  CHECK(Json::parse(run.out)["scenarios"].size() > 1);
  CHECK_THAT(run.out, !has_text("replaces the inherited list"));
}

TEST_CASE_METHOD(RegressionFixture, "test runs each scenario once, over its stated seeds") {
  write_case("cases/a.toml", "seed = 5\nseeds = 3\nexpect = [{metric = 'distance', max = 1}]");
  write_case("cases/deep/b.toml", "expect = [{outcome = 'goal_reached'}]");
  folder.write("cases/study.toml", "format = 1\nscenario = 'a.toml'\nseeds = 1");
  fuseloop({"sweep", "cases/study.toml", "--out", "cases/results"});

  const Finished run = fuseloop({"test", "cases", "cases/./a.toml", "--json"});
  const Json report = Json::parse(run.out);
  CHECK(run.exit_code == 1);
  CHECK(report["runs"] == 4);
  CHECK(report["failed"] == 3);
  CHECK(report["scenarios"][0]["failures"][2]["seed"] == 7);

  const Finished other =
      fuseloop({"test", "cases", "--seeds", "2", "--first-seed", "90", "--set", "duration=0.5"});
  CHECK_THAT(other.out, has_text("pass  cases/a.toml") && has_text("seed 91: expected outcome") &&
                            has_text("4 runs, 2 failed"));
  const Json repeated = Json::parse(run_printed_command(other.out, folder.path()).out);
  CHECK(repeated["seed"] == 90);
  CHECK(repeated["sim_time"] == 0.5);
}

TEST_CASE_METHOD(RegressionFixture, "a statistical expectation needs just its share of the seeds") {
  sweep("out", {"--seeds", "20"});
  Words errors = column_of(read_text_rows(folder / "out/runs.csv"), "position_rmse");
  std::ranges::sort(errors, {}, [](const std::string& cell) { return std::stod(cell); });
  const auto expect_under = [&](const std::string& most) {
    write_case("case.toml", fmt::format("seeds = 20\n[[expect]]\nmetric = 'position_rmse'\n"
                                        "max = {}\nshare = 0.95",
                                        most));
    const Finished run = fuseloop({"test", "case.toml"});
    CHECK(fuseloop({"sweep", "case.toml", "--seeds", "20", "--out", most}).exit_code ==
          run.exit_code);
    return run;
  };
  const Finished enough = expect_under(errors[18]);
  CHECK(enough.exit_code == 0);
  CHECK_THAT(enough.out, has_text("held in 19 of 20 seeds"));
  const Finished too_few = expect_under(errors[17]);
  CHECK(too_few.exit_code == 1);
  CHECK_THAT(too_few.out, has_text("held in 18 of 20 seeds, and must in 95%"));
}

TEST_CASE_METHOD(RegressionFixture, "no scenario, or a misspelt or undefined metric, is no pass") {
  folder.write("empty/notes.txt", "");
  CHECK(fuseloop({"test", "drive.toml", "empty"}).exit_code == 2);
  CHECK(fuseloop({"test", "missing.toml"}).exit_code == 2);

  write_case("misspelt.toml", "expect = [{metric = 'colisions', max = 0}]");
  const Finished misspelt = fuseloop({"test", "misspelt.toml", "drive.toml"});
  CHECK(misspelt.exit_code == 2);
  CHECK_THAT(misspelt.err, has_text("misspelt.toml:2"));
  CHECK_THAT(misspelt.out, has_text("FAIL  misspelt.toml") && has_text("pass  drive.toml"));

  write_case("undefined.toml", "duration = 1\nexpect = [{metric = 'time_to_goal', max = 99}]");
  CHECK(fuseloop({"test", "undefined.toml"}).exit_code == 1);
}

TEST_CASE_METHOD(RegressionFixture, "a run that hangs fails its test, and is never recorded") {
  write_case("slow.toml", "duration = 1e6\ntask.type = 'wander'");
  const Finished run = fuseloop({"test", "slow.toml", "--timeout", "0.05", "--update"});
  CHECK(run.exit_code == 3);
  CHECK_THAT(run.out, has_text("seed 1: hung"));
  CHECK(!exists(folder / "slow.golden"));
}

TEST_CASE_METHOD(RegressionFixture, "JUnit is well formed, with a distinct name for each case") {
  write_case("cases/a/same.toml", "seeds = 2");
  write_case("cases/b.2/same.toml", "expect = [{metric = 'distance', max = 1}]");
  folder.write("cases/<&\"\x01\xff>.toml", "not toml");
  CHECK(fuseloop({"test", "cases", "--junit", "reports/junit.xml"}).exit_code == 2);
  const Finished parsed = run_program({"python3", "-c", R"(
import xml.etree.ElementTree as tree
root = tree.parse("reports/junit.xml").getroot()
print(*map(root.get, ("tests", "failures", "errors")),
      len({case.get("name") for case in root.iter("testcase")}), len(root.findall(".//error")),
      root.find(".//testcase[failure]").get("classname"), root.find(".//failure").get("message")))"},
                                      folder.path());
  CHECK_THAT(parsed.out + parsed.err,
             has_text("4 1 1 4 1 cases.b_2.same expected distance <= 1, actual"));
  CHECK(fuseloop({"test", "--junit", "drive.toml", "cases"}).exit_code == 2);
  CHECK(file_size(folder / "drive.toml") > 0);
}

TEST_CASE_METHOD(RegressionFixture, "a golden result tells what changed, and from when") {
  write_case("case.toml", "seeds = 2\nduration = 12");
  REQUIRE(fuseloop({"test", "case.toml", "--update"}).exit_code == 0);
  CHECK(fuseloop({"test", "case.toml"}).exit_code == 0);

  write_case("case.toml",
             "seeds = 2\nduration = 12\nevents = [{at = 3.25, do = 'teleport', to = [-20, 0]}]");
  const Finished run = fuseloop({"test", "case.toml"});
  CHECK(run.exit_code == 1);
  CHECK_THAT(run.out, has_text("goal_reached: 1 -> 0 (tolerance 0) in seed 1; 2 seeds differ") &&
                          has_text("-> undefined") && has_text("events[0].at: none -> 3.25") &&
                          has_text("first differs between 3.2 and 3.3 s"));
  const Json repeated = Json::parse(run_printed_command(run.out, folder.path()).out);
  CHECK_THAT(run.out, has_text("-> " + repeated["digest"].get<std::string>()));
  CHECK(fuseloop({"test", "case.toml", "--ignore-golden"}).exit_code == 0);
}

TEST_CASE_METHOD(RegressionFixture, "on another platform, metrics count and digests do not") {
  fuseloop({"test", "drive.toml", "--update"});
  edit("drive.golden", R"(digest = "\w+")", R"(digest = "0")");
  CHECK_THAT(fuseloop({"test", "drive.toml"}).out,
             has_text("FAIL") && has_text("no input has changed"));
  CHECK(fuseloop({"test", "drive.toml", "--ignore-digest"}).exit_code == 0);
  CHECK(fuseloop({"test", "drive.toml", "--ignore-digest", "--set", "task.speed=1"}).exit_code ==
        1);

  edit("drive.golden", "Box2D [0-9.]+", "Box2D 9");
  const Finished run = fuseloop({"test", "drive.toml"});
  CHECK(run.exit_code == 0);
  CHECK_THAT(run.out, has_text("only outcomes and metrics were compared"));
  CHECK(fuseloop({"test", "drive.toml", "--set", "task.speed=1"}).exit_code == 1);
}

TEST_CASE_METHOD(RegressionFixture,
                 "an update keeps edited tolerances, and no seed goes unchecked") {
  write_case("case.toml", "");
  fuseloop({"test", "case.toml", "--update"});
  edit("case.golden", R"((\[tolerance\][^\[]*\ndistance = )\S+)", "$01123");
  write_case("case.toml", "seeds = 2");
  CHECK_THAT(fuseloop({"test", "case.toml"}).out, has_text("seed 2: the golden result lacks"));
  CHECK(fuseloop({"test", "case.toml", "--first-seed", "50"}).exit_code == 0);
  CHECK(fuseloop({"test", "case.toml", "--update", "--set", "duration=1"}).exit_code == 2);

  fuseloop({"test", "case.toml", "--update"});
  for (const char* fewer : {"--seeds=1", "--first-seed=2"}) {
    CHECK_THAT(fuseloop({"test", "case.toml", "--update", fewer}).out, has_text("0 failed"));
  }
  CHECK(fuseloop({"test", "case.toml"}).exit_code == 0);
  edit("case.golden", "\ndistance = 123\n", "\ndistanc = 1\n");
  CHECK_THAT(fuseloop({"test", "case.toml"}).err, has_text("tolerance.distanc: unknown key"));
}

TEST_CASE_METHOD(RegressionFixture, "tolerances that nobody edited follow the new result") {
  write_case("case.toml", "duration = 2");
  fuseloop({"test", "case.toml", "--update"});
  const std::string fresh = read_file(folder / "case.golden");
  std::filesystem::remove(folder / "case.golden");
  for (const char* duration : {"duration = 9", "duration = 2"}) {
    write_case("case.toml", duration);
    fuseloop({"test", "case.toml", "--update"});
  }
  CHECK(read_file(folder / "case.golden") == fresh);
}

TEST_CASE_METHOD(RegressionFixture, "a JUnit report replaces only another of its kind") {
  std::filesystem::create_symlink("target.xml", folder / "link.xml");
  const std::string posts = read_file(folder / "posts.csv");
  for (const char* file : {"posts.csv", "link.xml", "new/../posts.csv"}) {
    CHECK_THAT(fuseloop({"test", "drive.toml", "--junit", file}).err, has_text("left as it is"));
  }
  CHECK(read_file(folder / "posts.csv") == posts);
  CHECK(!exists(folder / "target.xml"));
  for (const char* seeds : {"1", "2"}) {
    CHECK(fuseloop({"test", "drive.toml", "--seeds", seeds, "--junit", "own.xml"}).exit_code == 0);
  }
  CHECK_THAT(read_file(folder / "own.xml"), has_text(R"(tests="2")"));
}

TEST_CASE_METHOD(RegressionFixture,
                 "a folder's scenarios are all tested, and what is skipped is named") {
  write_case("cases/UP.TOML", "");
  write_case("cases/.draft.toml", "");
  write_case("elsewhere/linked.toml", "");
  std::filesystem::create_directory_symlink("../elsewhere", folder / "cases/more");
  std::filesystem::create_directory_symlink("../cases", folder / "elsewhere/circle");
  std::filesystem::create_directory_symlink("../gone", folder / "cases/moved");
  folder.write("cases/study.toml", "format = 1\nscenario = 'UP.TOML'");
  const Finished run = fuseloop({"test", "cases"});
  CHECK(run.exit_code == 0);
  CHECK_THAT(run.out, has_text("pass  cases/UP.TOML") && has_text("pass  cases/more/linked.toml") &&
                          has_text("skip  cases/study.toml: a sweep file") &&
                          has_text("skip  cases/.draft.toml") && has_text("skip  cases/moved") &&
                          has_text("2 runs"));

  write_case("cases/stray.toml", "scenario = 'my first'");
  const Finished stray = fuseloop({"test", "cases"});
  CHECK(stray.exit_code == 2);
  CHECK_THAT(stray.err, has_text("stray.toml:2: scenario: unknown key"));
}

TEST_CASE_METHOD(RegressionFixture, "a golden result whose scenario was renamed fails the suite") {
  write_case("cases/old.toml", "");
  folder.write("cases/other_tool.golden", "text");
  REQUIRE(fuseloop({"test", "cases", "--update"}).exit_code == 0);
  rename(folder / "cases/old.toml", folder / "cases/new.toml");
  for (const char* path : {"cases", "cases/new.toml"}) {
    const Finished run = fuseloop({"test", path});
    CHECK(run.exit_code == 2);
    CHECK_THAT(run.err, has_text("cases/old.golden: there is no scenario old.toml"));
  }
}

TEST_CASE_METHOD(RegressionFixture, "every recorded seed is checked, and kept by an update") {
  write_case("case.toml", "duration = 1");
  fuseloop({"test", "case.toml", "--update", "--seeds", "20"});
  const std::string recorded = read_file(folder / "case.golden");
  CHECK_THAT(fuseloop({"test", "case.toml"}).out, has_text("20 runs, 0 failed"));
  CHECK_THAT(fuseloop({"test", "case.toml", "--seeds", "2"}).out,
             has_text("18 of the 20 recorded seeds were not run"));
  fuseloop({"test", "case.toml", "--update"});
  CHECK(read_file(folder / "case.golden") == recorded);
}

TEST_CASE_METHOD(RegressionFixture, "a golden failure opens with the input that changed") {
  write_case("case.toml", "seeds = 5\nrobot.max_braking = 1");
  fuseloop({"test", "case.toml", "--update"});
  write_case("case.toml", "seeds = 5\nrobot.max_braking = 0.6");
  const Finished run = fuseloop({"test", "case.toml", "--junit", "junit.xml"});
  CHECK(run.out.starts_with("FAIL  case.toml (0 of 5 seeds)\n      robot.max_braking: 1 -> 0.6\n"));
  CHECK_THAT(run.out, has_text("5 of 5 seeds left the golden result") && !has_text("seed 2:"));
  CHECK_THAT(read_file(folder / "junit.xml"), has_text(R"(message="robot.max_braking: 1 -)"));

  write_case("case.toml", "seeds = 5\nrobot.max_braking = 1");
  folder.write("posts.csv", "x,y,radius\n6,3,0.2\n");
  CHECK_THAT(fuseloop({"test", "case.toml"}).out, has_text("obstacles.posts.file: \"a file with"));
}

TEST_CASE_METHOD(RegressionFixture, "every command says which inherited expectation is dropped") {
  write_case("parent.toml", "duration = 1\n[[expect]]\nmetric = 'collisions'\nmax = 0");
  const auto child_expects = [&](const std::string& list) {
    folder.write("child.toml", "extends = 'parent.toml'\nexpect = " + list);
  };
  const auto says_so = has_text(
      "child.toml:2: [[expect]] replaces the inherited list, and so drops "
      "{max = 0, metric = \"collisions\"} of parent.toml:3");
  child_expects("[{metric = 'distance', max = 99}]");
  for (const Words& words :
       {Words{"run"}, Words{"check"}, Words{"test"}, Words{"report", "--out=r"},
        Words{"sweep", "--seeds=1", "--out=s"}, Words{"sweep", "--seeds=1", "--dry-run"}}) {
    const Finished run = fuseloop(joined(words, {"child.toml"}));
    CHECK(run.exit_code == 0);
    CHECK_THAT(run.out + run.err, says_so);
  }
  CHECK_THAT(fuseloop({"run", "parent.toml", "--set", "expect=[{outcome='timeout'}]"}).err,
             has_text("--set: [[expect]] replaces"));
  for (const char* meant : {"[]", "[{metric = 'collisions', max = 2}]"}) {
    child_expects(meant);
    CHECK(fuseloop({"run", "child.toml"}).err.empty());
  }
}

TEST_CASE_METHOD(RegressionFixture, "a bundled folder can be tested from anywhere") {
  CHECK_THAT(fuseloop({"test", "paper"}).out, has_text("table_1") && has_text("table_3"));
}

TEST_CASE_METHOD(RegressionFixture, "a run folder becomes a regression test in one step") {
  const Json result = Json::parse(
      fuseloop({"run", "drive.toml", "--set=seeds=9", "--seed=42", "--out=run", "--json"}).out);
  CHECK_THAT(fuseloop({"test", "run", "--update"}).out, has_text("1 run, 0 failed"));
  CHECK_THAT(read_file(folder / "run/scenario.golden"), has_text(result["digest"]));
  rename(folder / "run", folder / "moved");
  std::filesystem::remove(folder / "posts.csv");
  CHECK(fuseloop({"test", "moved"}).exit_code == 0);
}

// A `toml` block that opens with its name is a file, and an `sh` block must succeed.
TEST_CASE("the examples in the pages on sweeps and regression testing run") {
  const std::string page =
      read_file(source_path(GENERATE("docs/sweeps.md", "docs/regression-testing.md")));
  const ScratchFolder folder;
  const std::regex block(R"(```(?:toml\n# (\S+)|sh)\n([\s\S]*?)```)");
  const std::string on_path = R"(PATH="${0%/*}:$PATH"; )";
  int scripts = 0;
  for (std::sregex_iterator match(page.begin(), page.end(), block), end; match != end; ++match) {
    if ((*match)[1].matched) {
      folder.write(match->str(1), match->str(2));
      continue;
    }
    const Finished run =
        run_program({"sh", "-ec", on_path + match->str(2), FUSELOOP_PROGRAM}, folder.path());
    INFO(match->str(2) << run.out << run.err);
    CHECK(run.exit_code == 0);
    ++scripts;
  }
  CHECK(scripts >= 2);
}

}  // namespace
}  // namespace fuseloop::test
