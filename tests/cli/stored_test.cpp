// What an earlier version stored must go on opening. tests/stored/README.md has the rules.
#include <regex>
#include <set>

#include <fmt/format.h>

#include "sim/config/files.hpp"
#include "sim/experiment/sweep/database.hpp"
#include "sim/playback/stored_run.hpp"
#include "sim/scenario/loader.hpp"
#include "sim/storage/run_folder.hpp"
#include "sim/trace/json.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/sweeps.hpp"

namespace fuseloop::test {
namespace {

struct StoredFixture {
  StoredFixture() {
    copy(source_path("tests/stored/format-1"), folder.path(),
         std::filesystem::copy_options::recursive);
  }

  Finished fuseloop(const Words& words) const { return run_fuseloop(words, folder.path()); }

  void edit(const std::string& file, const std::string& from, const std::string& to) const {
    std::string text = read_file(folder / file);
    folder.write(file, text.replace(text.find(from), from.size(), to));
  }

  /// As if this version behaved differently, whether it does or not.
  void outdate(const std::string& run) const {
    edit(run + "/result.json", R"("digest": ")", R"("digest": "old)");
  }

  StoredRun::Showing show(const std::string& run) const {
    return StoredRun(folder / run).show(ScenarioLoader().load(folder / run));
  }

  ScratchFolder folder;
};

TEST_CASE_METHOD(StoredFixture, "a run of an earlier version is reported as it was stored") {
  CHECK(fuseloop({"report", "run"}).exit_code == 0);
  outdate("run");
  remove_all(folder / "run/figures");
  const Finished report = fuseloop({"report", "run"});
  CHECK(report.exit_code == 0);
  CHECK_THAT(report.err, has_text("stored run") && has_text("and are drawn"));

  const Json result = Json::parse(read_file(folder / "run/result.json"));
  CHECK_THAT(read_file(folder / "run/report.html"),
             has_text("stored run") && has_text(result["digest"]) &&
                 has_text(fmt::format("{:.3f}", result["metrics"]["distance"].get<double>())) &&
                 has_text("obstacle") && has_text("snapshot-1-products"));

  const auto source = show("run").source;
  std::vector<double> shown;
  for (const Vec2 point : source->history().series("truth.x", {}, source->history().end())) {
    shown.push_back(point.y);
  }
  std::vector<double> stored;
  for (const std::string& cell : column_of(read_text_rows(folder / "run/truth.csv"), "x")) {
    stored.push_back(std::stod(cell));
  }
  CHECK(shown == stored);
}

TEST_CASE_METHOD(StoredFixture, "a run of an earlier version still serves as scenario and as log") {
  CHECK(fuseloop({"check", "run"}).exit_code == 0);
  CHECK(fuseloop({"localize", "run", "--out", "again"}).exit_code == 0);
}

TEST_CASE_METHOD(StoredFixture, "overrides reach the defaults that an earlier version stored") {
  const auto digest = [&](const std::string& scenario, const Words& more) {
    return Json::parse(fuseloop(joined({"run", scenario, "--json"}, more)).out)["digest"];
  };
  const Words overrides =
      GENERATE(Words{}, Words{"--set=robot.max_speed=3", "--set=robot.length=0.5"});
  CHECK(digest("run", overrides) == digest("yard.toml", overrides));
  CHECK_THAT(
      fuseloop({"check", "sweep/plan/point-1.toml", "--resolved", "--set=robot.max_speed=3"}).out,
      has_text("\nspeed = 3 "));
}

TEST_CASE_METHOD(StoredFixture, "a stored value that is no longer the default stays in force") {
  edit("run/scenario.toml", "max_braking = 2", "max_braking = 1.25");
  CHECK(ScenarioLoader().load(folder / "run").robot.car.max_braking == 1.25);
}

TEST_CASE_METHOD(StoredFixture, "a stored run opens although its scenario would now be refused") {
  edit("run/scenario.toml", "do = \"snapshot\"", "do = \"teleport\"\nto = [10.9, 4]");
  CHECK_THAT(fuseloop({"check", "run"}).err, has_text("would overlap sign"));
  CHECK(fuseloop({"report", "run"}).exit_code == 0);
}

TEST_CASE_METHOD(StoredFixture,
                 "the controller's events are stored, or else found in its signals") {
  const auto [name, event] = GENERATE(table<std::string, std::string>({
      {"showcase", ",give_up,"},
      {"failing_sensor", ",sensor_health,sector 6 is trusted again"},
      {source_path("tests/cases/verdicts/fenced_waypoint.toml"), ",no_way,"},
  }));
  const Scenario scenario = ScenarioLoader().load(name);
  run_into_folder(scenario, scenario.seed, folder / "new");
  const std::string events = read_file(folder / "new/events.csv");
  CHECK_THAT(events, has_text(event));

  const auto live = show("new").source;
  outdate("new");
  folder.write(
      "new/events.csv",
      std::regex_replace(events, std::regex(".*,(give_up|sensor_health|no_way),.*\n"), ""));
  const auto texts_of = [](const RunSource& source) {
    std::multiset<std::string> texts;
    for (const Mark& mark : source.history().marks()) {
      texts.insert(fmt::format("{} {}", mark.time.count(), mark.text()));
    }
    return texts;
  };
  CHECK(texts_of(*show("new").source) == texts_of(*live));
}

TEST_CASE_METHOD(StoredFixture, "obstacles that do not fit the stored run are not drawn") {
  edit("run/scenario.toml", "seed = 1", "seed = 2");
  const auto [source, caveat] = show("run");
  CHECK_THAT(caveat, has_text("are not drawn"));
  CHECK(source->history().scene.solids.empty());
}

TEST_CASE_METHOD(StoredFixture, "a damaged run, or one of a later format, is refused by name") {
  outdate("run");
  const auto [file, from, to, message] =
      GENERATE(table<std::string, std::string, std::string, std::string>({
          {"result.json", R"("format": 1)", R"("format": 2)", "result.json: has format 2"},
          {"result.json", "outcome", "end", "result.json: is not the result of a run"},
          {"truth.csv", "\n0.1,", "\n0.1,,", "truth.csv:3: is not as fuseloop wrote it"},
          {"truth.csv", "\n0.1,", "\n0.15,", "truth.csv:3: is not as fuseloop wrote it"},
          {"estimate.csv", "heading", "yaw", "estimate.csv: is missing, or lacks"},
          {"events.csv", "obstacle", "x", "events.csv:2: is not as fuseloop wrote it"},
      }));
  edit("run/" + file, from, to);
  const Finished report = fuseloop({"report", "run"});
  CHECK(report.exit_code == 2);
  CHECK_THAT(report.err, has_text(message));
}

TEST_CASE_METHOD(StoredFixture, "a run folder's own files give what simulating it gives") {
  const Scenario scenario = ScenarioLoader().load(GENERATE("showcase", "pedestrians", "table_1"));
  run_into_folder(scenario, scenario.seed, folder / "new");
  const auto playback = std::dynamic_pointer_cast<Playback>(show("new").source);
  REQUIRE(playback);
  outdate("new");
  const auto source = show("new").source;

  const History& live = playback->history();
  const History& stored = source->history();
  REQUIRE(stored.samples().size() == live.samples().size());
  for (const std::string group : {"truth", "estimate"}) {
    CHECK(stored.series(group + ".y", {}, live.end()) == live.series(group + ".y", {}, live.end()));
  }
  const auto places = [](const Sample& sample) {
    std::vector<Vec2> all;
    all.reserve(sample.bodies.size());
    for (const std::optional<Pose>& pose : sample.bodies) {
      all.push_back(pose ? pose->position : Vec2{kInfinity, kInfinity});
    }
    return all;
  };
  CHECK(std::ranges::equal(stored.samples(), live.samples(), {}, places, places));
  CHECK(std::ranges::equal(stored.marks(), live.marks(), {}, &Mark::text, &Mark::text));
  CHECK(stored.scene.solids.size() == live.scene.solids.size());
  CHECK(stored.scene.landmarks == live.scene.landmarks);
  REQUIRE(stored.snapshots == live.snapshots);
  for (const Time time : live.snapshots) {
    for (const Grid& grid : playback->moment_at(time, Grids::all).grids) {
      const Grid* read = source->moment_at(time).grid(grid.name);
      CHECK((read != nullptr && read->values == grid.values));
    }
  }
}

TEST_CASE_METHOD(StoredFixture,
                 "a sweep of an earlier version gives its tables, and takes no more runs") {
  const std::vector<TextRow> before = read_text_rows(folder / "sweep/runs.csv");
  remove(folder / "sweep/runs.csv");
  CHECK_THAT(fuseloop({"merge", "sweep"}).out, has_text("Another build"));
  const std::vector<TextRow> after = read_text_rows(folder / "sweep/runs.csv");
  for (const auto& [name, cell] : before.at(0)) {
    CHECK(column_of(after, name) == column_of(before, name));
  }
  CHECK(fuseloop({"report", "sweep"}).exit_code == 0);
  CHECK_THAT(read_file(folder / "sweep/report.html"), has_text("Another build"));
  CHECK(fuseloop({"check", "sweep/plan/point-1.toml"}).exit_code == 0);
  CHECK(fuseloop({"sweep", "sweep"}).exit_code == 0);
  CHECK_THAT(fuseloop({"sweep", "sweep", "--seeds", "9"}).err, has_text("another build"));
  CHECK(fuseloop({"merge", "sweep"}).exit_code == 0);
}

TEST_CASE_METHOD(StoredFixture, "a metric that came after a sweep is undefined in its tables") {
  SweepDatabase(folder / "sweep/sweep.sqlite", SweepDatabase::Access::write)
      .run("ALTER TABLE runs DROP COLUMN distance");
  CHECK(fuseloop({"merge", "sweep"}).exit_code == 0);
  CHECK(column_of(read_text_rows(folder / "sweep/runs.csv"), "distance") == Words(4));
}

TEST_CASE_METHOD(StoredFixture, "a sweep file and a golden result of an earlier version are read") {
  CHECK(fuseloop({"sweep", "speeds.toml", "--dry-run"}).exit_code == 0);
  edit("yard.golden", R"(platform = ")", R"(platform = "old )");
  const Finished test = fuseloop({"test", "yard.toml"});
  CHECK(test.exit_code < 2);
  CHECK_THAT(test.out, has_text("only outcomes and metrics were compared") && !has_text("digest:"));
}

}  // namespace
}  // namespace fuseloop::test
