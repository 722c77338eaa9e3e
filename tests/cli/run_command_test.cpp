#include "sim/config/csv.hpp"
#include "sim/config/files.hpp"
#include "sim/trace/json.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"
#include "tests/support/process.hpp"

namespace fuseloop::test {
namespace {

namespace fs = std::filesystem;

Json run_json(std::vector<std::string> arguments, const fs::path& folder = ".") {
  arguments.insert(arguments.begin(), {"run", "--json"});
  const Finished run = run_fuseloop(arguments, folder);
  INFO(run.err);
  REQUIRE(run.exit_code <= 1);
  return Json::parse(run.out);
}

TEST_CASE("run prints a summary, and its exit code tells whether the expectations held") {
  const ScratchFolder elsewhere;
  const Finished passing = run_fuseloop({"run", "starter"}, elsewhere.path());
  CHECK(passing.exit_code == 0);
  CHECK_THAT(passing.out,
             has_text("goal_reached") && has_text("pass  collisions <= 0") && !has_text("\x1b"));
  CHECK(passing.err.empty());
  CHECK(fs::is_empty(elsewhere.path()));

  const Finished failing = run_fuseloop({"run", "--set", "avoidance.type=none", "starter"});
  CHECK(failing.exit_code == 1);
  CHECK_THAT(failing.out, has_text("FAIL  collisions <= 0"));
}

TEST_CASE("the seed on the command line wins, and the result names it") {
  const Json result =
      run_json({"starter", "--seed", "7", "--set", "seed=3", "--set", "task.type=hold"});
  CHECK(result["seed"] == 7);
  CHECK(result["scenario"] == "starter");
  CHECK(result["passed"] == false);
  CHECK(result["sim_time"] == 60);
  CHECK(result["metrics"]["collisions"].is_number_integer());
  CHECK(result["metrics"]["time_to_goal"].is_null());
  CHECK(result["expectations"].size() == 2);
}

TEST_CASE("the digest is the same with --out and on an older processor") {
  const ScratchFolder folder;
  const std::vector<std::string> bumpy{
      "showcase",
      "--set",
      "task.type=wander",
      "--set",
      "duration=300",
      "--set",
      "avoidance.type=" + std::string(GENERATE("none", "diagnosis"))};
  const Json plain = run_json(bumpy);

  std::vector<std::string> masked{"env",
                                  "GLIBC_TUNABLES=glibc.cpu.hwcaps=-AVX2,-FMA,-FMA4",
                                  FUSELOOP_PROGRAM,
                                  "run",
                                  "--json",
                                  "--out",
                                  folder / "run"};
  masked.insert(masked.end(), bumpy.begin(), bumpy.end());
  CHECK(Json::parse(run_program(masked).out)["digest"] == plain["digest"]);
}

TEST_CASE("a run folder repeats its run from another place, with its inputs gone") {
  const ScratchFolder folder;
  fs::copy(source_path("scenarios/maps"), folder / "maps");
  folder.write("a/points.csv", "x,y\n2.7,6\n9,6\n");
  folder.write("b/points.csv", "6,6.7,0.1\n");
  const Json first = run_json(
      {"workshop_route", "--seed", "5", "--out", "out", "--set",
       "obstacles.building.file=maps/workshop.yaml", "--set", "task.file=a/points.csv", "--set",
       R"(obstacles."odd \ name"={type="discs",file="b/points.csv",columns=["x","y","radius"]})"},
      folder.path());
  const ScratchFolder elsewhere;
  fs::rename(folder / "out", elsewhere / "moved");
  fs::remove_all(folder.path());

  CHECK(run_json({elsewhere / "moved/scenario.toml"})["digest"] == first["digest"]);
  CHECK(run_json({elsewhere / "moved"})["seed"] == 5);
  CHECK(Json::parse(read_file(elsewhere / "moved/result.json")) == first);
}

TEST_CASE("a run folder holds the signals as CSV and the poses as TUM") {
  const ScratchFolder folder;
  run_json({"table_1", "--out", folder.path(), "--set", "robot.start=[-1.55, 0, '90 deg']", "--set",
            "duration=1"});
  const std::array<std::string_view, 3> columns{"t", "x", "heading"};
  const CsvTable truth = read_csv(folder / "truth.csv", columns);
  CHECK(truth.rows() == 11);
  CHECK(truth.row(0)[1] == -1.55);
  CHECK(truth.row(10)[0] == 1);
  CHECK(read_file(folder / "truth.tum").starts_with("0 -1.55 0 0 0 0 0.7071067811865"));
  CHECK(fs::exists(folder / "estimate.tum"));
  CHECK(fs::exists(folder / "snapshots/0/opinion.sector_8.csv"));
}

TEST_CASE("the option --out leaves what is there alone") {
  const ScratchFolder folder;
  const fs::path file = folder.write("truth.csv", "mine");
  for (const fs::path& out : {folder.path(), file, file / "below"}) {
    const Finished run = run_fuseloop({"run", "starter", "--out", out});
    CHECK(run.exit_code == 2);
    CHECK_THAT(run.err, has_text(out));
  }
  CHECK(read_file(file) == "mine");
}

TEST_CASE("a slip on the command line is bad input, and is named") {
  using Words = std::vector<std::string>;
  const auto [arguments, message] = GENERATE(table<Words, std::string>({
      {Words{}, "Usage"},
      {Words{"rnu"}, "the nearest is run"},
      {Words{"run"}, "SCENARIO is required"},
      {Words{"run", "showcas"}, "the nearest bundled one is showcase"},
      {Words{"run", "/"}, "is a folder"},
      {Words{"run", "starter", "--sed", "1"}, "--sed"},
      {Words{"run", "starter", "--seed", "-1"}, "must be a whole number from 0"},
      {Words{"run", "starter", "--set", "duration"}, "must be KEY=VALUE"},
      {Words{"run", "starter", "--set", "duration.x=1"}, "has no key"},
      {Words{"run", "starter", "--set", "expect[5].max=1"}, "a list of 2 entries"},
      {Words{"run", "starter", "--set", "robot.start=[1, 2"}, "robot.start: not valid TOML"},
      {Words{"run", "starter", "--set", "robot.max_sped=1"}, "--set: robot.max_sped: unknown key"},
      {Words{"run", "starter", "--set", "max_speed=1"}, "there is a key max_speed in [robot]"},
      {Words{"run", source_path("scenarios/starter.tml")}, "but there is /"},
      {Words{"report", "starter", "--seed", "2"}, "need --out"},
      {Words{"run", "starter", "--out", ""}, "--out"},
  }));
  const Finished run = run_fuseloop(arguments);
  CHECK(run.exit_code == 2);
  CHECK_THAT(run.err, has_text(message));
  CHECK(run.out.empty());
}

TEST_CASE("a start in a map's wall gets a place with room, and check tells where the map lies") {
  const Finished refused = run_fuseloop({"check", "building", "--set=robot.start=[0.1, 0.1]"});
  const std::size_t advice = refused.err.find("there is room at [");
  REQUIRE(advice != std::string::npos);
  const std::string place = refused.err.substr(refused.err.find('[', advice));
  const Finished run =
      run_fuseloop({"check", "building", "--set=robot.start=" + place.substr(0, place.size() - 1),
                    "--set=task.at=[8, 6.4]"});
  CHECK(run.exit_code == 0);
  CHECK_THAT(run.out, has_text("unknown, from [") && has_text("[8, 6.4] lies inside crate"));
}

}  // namespace
}  // namespace fuseloop::test
