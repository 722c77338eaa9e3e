#include "sim/config/files.hpp"
#include "sim/experiment/sweep/sweep_file.hpp"
#include "sim/scenario/bundle.hpp"
#include "sim/scenario/loader.hpp"
#include "sim/trace/json.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"
#include "tests/support/outside_programs.hpp"
#include "tests/support/process.hpp"

namespace fuseloop::test {
namespace {

TEST_CASE("list names each bundled scenario with its description") {
  const Finished list = run_fuseloop({"list"});
  CHECK(std::ranges::count(list.out, '\n') == std::ssize(Bundle().names()));
  CHECK_THAT(list.out, has_text("paper/table_1") && has_text("The paper's Table I"));
}

TEST_CASE("a bundled sweep file is listed as one, and other commands say what it is") {
  CHECK_THAT(run_fuseloop({"list"}).out, has_text("A sweep: "));
  for (const char* command : {"run", "check", "test"}) {
    CHECK_THAT(run_fuseloop({command, "rules"}).err, has_text("is a sweep file"));
  }
}

TEST_CASE("new writes a scenario that passes, and never over a file") {
  const ScratchFolder folder;
  CHECK(run_fuseloop({"new", "mine"}, folder.path()).exit_code == 0);
  CHECK(run_fuseloop({"run", "mine.toml"}, folder.path()).exit_code == 0);
  CHECK(read_file(folder / "mine.toml").starts_with("#:schema ./fuseloop.schema.json\n"));
  CHECK((read_file(folder / "fuseloop.schema.json") == run_fuseloop({"schema"}).out));
  CHECK(run_fuseloop({"new", "second"}, folder.path()).exit_code == 0);
  folder.write("other/fuseloop.schema.json", "mine");
  CHECK(run_fuseloop({"new", "other/third"}, folder.path()).exit_code == 2);
  CHECK(read_file(folder / "other/fuseloop.schema.json") == "mine");
  CHECK(!exists(folder / "other/third.toml"));
  folder.write("mine.toml", "edited");
  CHECK(run_fuseloop({"new", "mine.toml"}, folder.path()).exit_code == 2);
  CHECK(read_file(folder / "mine.toml") == "edited");
}

TEST_CASE("check describes the world and counts a map's cells") {
  CHECK_THAT(run_fuseloop({"check", "showcase"}).out,
             has_text("40 x 28 m") && has_text("trolley: box, moving"));
  CHECK_THAT(run_fuseloop({"check", "showcase", "--resolved"}).out, has_text("max_braking = 2"));
  CHECK_THAT(run_fuseloop({"check", "showcase", "--signals"}).out, has_text("rangers.range_8"));
  const Json cells =
      Json::parse(run_fuseloop({"check", "workshop_route", "--json"}).out)["maps"]["building"];
  CHECK(cells["occupied"].get<int>() + cells["free"].get<int>() + cells["unknown"].get<int>() ==
        440 * 280);
  CHECK(cells["free"] > cells["unknown"]);
}

TEST_CASE("docs/scenario-keys.md is what `fuseloop schema --markdown` prints") {
  CHECK((read_file(source_path("docs/scenario-keys.md")) ==
         run_fuseloop({"schema", "--markdown"}).out));
}

TEST_CASE("an outside validator takes the bundled scenarios and refuses slips, by the schema") {
  if (!python_has("/usr/bin/python3", "jsonschema, tomllib")) {
    return;
  }
  const ScratchFolder folder;
  const std::string schema = folder.write("schema.json", run_fuseloop({"schema"}).out);
  const auto validate = [&](std::vector<std::string> files) {
    files.insert(files.begin(), {"/usr/bin/python3", source_path("tests/cli/validate.py"), schema});
    return run_program(files);
  };
  std::vector<std::string> bundled;
  for (const std::string& name : Bundle().names()) {
    if (!is_sweep_document(read_scenario_document(Bundle().find_scenario(name), Bundle()))) {
      bundled.push_back(Bundle().find_scenario(name));
    }
  }
  bundled.push_back(
      folder.write("resolved.toml", run_fuseloop({"check", "showcase", "--resolved"}).out));
  const Finished valid = validate(bundled);
  INFO(valid.out << valid.err);
  CHECK(valid.exit_code == 0);

  for (const char* slip :
       {"robot.max_sped = 1", "robot.length = -1", "task = {type = 'hold', speed = 1}",
        "task.sped = 1", "obstacles.a = {type = 'box', at = [1, 2], sise = [1, 2]}",
        "obstacles.a.type = 'bx'", "obstacles.a = {type = 'box', heading = '3 dg'}",
        "expect = [{metric = 'colisions'}]"}) {
    const std::string errors = validate({folder.write("slip.toml", slip)}).out;
    CHECK_THAT(errors, has_text("slip.toml") && !has_text("any of the given schemas"));
    CHECK(std::ranges::count(errors, '\n') == 1);
  }

  folder.write("schema.json", run_fuseloop({"schema", "--sweep"}).out);
  CHECK(validate({Bundle().find_scenario("rules"), source_path("docs/figures/clutter_sweep.toml")})
            .exit_code == 0);
  for (const char* slip : {"seds = 1", "vary = [{key = 'duration', values = 1}]"}) {
    CHECK_THAT(validate({folder.write("slip.toml", slip)}).out, has_text("slip.toml"));
  }
}

}  // namespace
}  // namespace fuseloop::test
