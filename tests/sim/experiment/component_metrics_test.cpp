// The metrics that a user's components add, in sweeps and golden results.
#include "sim/config/files.hpp"
#include "sim/trace/json.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/sweeps.hpp"

namespace fuseloop::test {
namespace {

struct LabFixture : SweepFixture {
  LabFixture() {
    folder.write("meters.toml", "format = 1\nduration = 1\navoidance.experts = {z = {}, a = {}}");
    // Only the last two points have the expert whose name comes first.
    folder.write("study.toml", R"(format = 1
      scenario = "meters.toml"
      seeds = 2
      vary = [{key = "avoidance.experts.a.enabled", values = [false, true]},
              {key = "avoidance.experts.z.value", values = [1, 3]}])");
  }

  Finished lab(const Words& words) const {
    return run_program(joined({FUSELOOP_LAB}, words), folder.path());
  }
};

TEST_CASE_METHOD(LabFixture, "components' metrics reach every output of a sweep") {
  const Finished run = lab({"sweep", "study.toml", "--out", "out", "--worst", "z.value"});
  CHECK_THAT(run.out, has_text("z.value (m)") && has_text("value=3, seed 1: completed, z.value 3"));
  CHECK_THAT(runs_csv("out"), has_text(",a.high,a.value,z.high,z.value,passed,note\n"));
  const std::vector<TextRow> rows = read_text_rows(folder / "out/runs.csv");
  CHECK(column_of(rows, "z.value") == Words{"1", "1", "3", "3", "1", "1", "3", "3"});
  CHECK(column_of(rows, "a.value") == Words{"", "", "", "", "1", "1", "1", "1"});
  const std::vector<TextRow> points = read_text_rows(folder / "out/summary.csv");
  CHECK(column_of(points, "z.value_diff") == Words{"", "2", "0", "2"});
  CHECK(column_of(points, "a.value_n") == Words{"0", "0", "2", "2"});

  // The store has all that is needed, so a program without the experts can summarise it.
  const Json rate =
      Json::parse(fuseloop({"merge", "out", "--json"}).out)["summary"][1]["metrics"]["z.high"];
  CHECK(rate["mean"] == 1);
  CHECK(rate["low"] < 0.5);
  REQUIRE(fuseloop({"report", "out"}).exit_code == 0);
  CHECK(exists(folder / "out/figures/z.value.svg"));
  CHECK_THAT(lab({"merge", "out", "--worst", "z.valu"}).err, has_text("the nearest is z.value"));
}

TEST_CASE_METHOD(LabFixture, "components' metrics have one order, however a sweep is split") {
  REQUIRE(lab({"sweep", "study.toml", "--out", "whole", "--jobs", "1"}).exit_code == 0);
  for (const char* shard : {"3/3", "2/3", "1/3"}) {
    lab({"sweep", "study.toml", "--out", "split", "--shard", shard, "--jobs", "2"});
  }
  REQUIRE(lab({"merge", "split"}).exit_code == 0);
  CHECK(runs_csv("split") == runs_csv("whole"));
  CHECK(read_file(folder / "split/summary.csv") == read_file(folder / "whole/summary.csv"));
}

TEST_CASE_METHOD(LabFixture, "a golden result holds components' metrics to their tolerances") {
  REQUIRE(lab({"test", "meters.toml", "--update"}).exit_code == 0);
  const auto test_with = [&](const std::string& key) {
    return lab({"test", "meters.toml", "--ignore-digest", "--set", "avoidance.experts." + key});
  };
  CHECK(test_with("z.value=0.995").exit_code == 0);
  CHECK_THAT(test_with("z.value=0.5").out, has_text("z.value: 1 -> 0.5 (tolerance 0.01)"));
  CHECK_THAT(test_with("z.value=1.001").out, has_text("z.high: 0 -> 1 (tolerance 0)"));
  CHECK_THAT(test_with("a.enabled=false").out, has_text("a.value: 1 -> undefined"));

  std::string golden = read_file(folder / "meters.golden");
  const std::string tolerance = R"("z.value" = 0.01)";
  folder.write("meters.golden",
               golden.replace(golden.find(tolerance), tolerance.size(), R"("z.value" = 0.6)"));
  REQUIRE(lab({"test", "meters.toml", "--update"}).exit_code == 0);
  CHECK(test_with("z.value=0.5").exit_code == 0);
}

}  // namespace
}  // namespace fuseloop::test
