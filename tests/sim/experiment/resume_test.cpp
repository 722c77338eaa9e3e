// However a sweep is split, stopped or broken, it ends with the same table.
#include <csignal>
#include <thread>

#include <fmt/format.h>
#include <unistd.h>

#include "fusion/core/random.hpp"
#include "render/text/progress.hpp"
#include "sim/config/files.hpp"
#include "sim/experiment/sweep/database.hpp"
#include "sim/trace/json.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/sweeps.hpp"

namespace fuseloop::test {
namespace {

Words six_points(const std::string& seeds, const Words& more = {}) {
  return joined({"--vary", "robot.length=1,1.5,2", "--vary", "task.speed=0.5,1", "--seeds", seeds},
                more);
}

/// Point 1 takes seconds, and point 2 no time.
Words slow_then_quick() {
  return {"--set", "task.type=wander", "--vary", "duration=1e6,1", "--seeds", "1", "--jobs", "1"};
}

std::uint64_t stored_runs(const std::filesystem::path& folder) {
  std::uint64_t count = 0;
  SweepDatabase(folder / "sweep.sqlite", SweepDatabase::Access::read)
      .run("SELECT count(*) FROM runs", {}, [&](const auto& row) { count = row.whole(0); });
  return count;
}

void wait_for_some_runs(const std::filesystem::path& folder) {
  wait_until([&] {
    std::error_code not_yet;
    return file_size(folder / "sweep.sqlite-wal", not_yet) > 150'000 && !not_yet;
  });
}

TEST_CASE_METHOD(SweepFixture, "one job, two jobs and three merged shards give one table") {
  REQUIRE(sweep("one", six_points("10", {"--jobs", "1"})).exit_code == 0);
  REQUIRE(sweep("two", six_points("10", {"--jobs", "2"})).exit_code == 0);
  const auto shard = [&](const std::string& part) {
    return RunningProgram(command("split", six_points("10", {"--shard", part})), folder.path(),
                          true);
  };
  for (RunningProgram& running : std::array{shard("1/3"), shard("2/3"), shard("3/3")}) {
    CHECK(running.wait().exit_code == 0);
  }
  REQUIRE(fuseloop({"merge", "split"}).exit_code == 0);

  CHECK(read_text_rows(folder / "one/runs.csv").size() == 60);
  for (const std::string other : {"two", "split"}) {
    CHECK(runs_csv(other) == runs_csv("one"));
    CHECK(read_file(folder / other / "summary.csv") == read_file(folder / "one/summary.csv"));
  }
}

TEST_CASE_METHOD(SweepFixture, "merge names its gaps, and refuses a shard of another sweep") {
  REQUIRE(sweep("out", six_points("2", {"--shard", "2/3"})).exit_code == 0);
  const Finished gaps = fuseloop({"merge", "out"});
  CHECK(gaps.exit_code == 2);
  CHECK_THAT(gaps.err, has_text("8 of 12 runs are missing") && has_text("shard 1/3 lacks 4") &&
                           has_text("shard 3/3 lacks 4") && !has_text("2/3"));
  CHECK(!exists(folder / "out/runs.csv"));
  CHECK_THAT(fuseloop({"sweep", "out"}).err, has_text("kept 4 runs"));

  sweep("other", six_points("2", {"--shard", "1/3", "--set", "duration=1"}));
  copy(folder / "other/shards", folder / "out/shards");
  CHECK_THAT(fuseloop({"merge", "out"}).err, has_text("1-of-3.sqlite: comes from another"));
}

TEST_CASE_METHOD(SweepFixture, "kill -9 at 20 random moments changes nothing") {
  const Words arguments = six_points("40", {"--jobs", "2"});
  const double unbroken = sweep("unbroken", arguments).seconds;
  RandomStream random(1, "kills");
  for (int kills = 0; kills < 20;) {
    RunningProgram running(command("out", arguments), folder.path(), true);
    std::this_thread::sleep_for(std::chrono::duration<double>(random.uniform(0, unbroken / 2)));
    kill(random.chance(0.5) ? running.id() : -running.id(), SIGKILL);
    const Finished run = running.wait();
    wait_until([&] { return running.children().empty(); });
    if (run.exit_code == 128 + SIGKILL) {
      ++kills;
    } else {
      INFO(run.err);
      REQUIRE(runs_csv("out") == runs_csv("unbroken"));
      remove_all(folder / "out");
    }
  }
  REQUIRE(sweep("out", arguments).exit_code == 0);
  CHECK(runs_csv("out") == runs_csv("unbroken"));
}

TEST_CASE_METHOD(SweepFixture, "Ctrl-C keeps every finished run and leaves no worker") {
  const int signal = GENERATE(SIGINT, SIGTERM);
  RunningProgram running(command("out", six_points("100000")), folder.path(), true);
  wait_for_some_runs(folder / "out");
  kill(-running.id(), signal);
  const Finished run = running.wait();
  CHECK(run.exit_code == 128 + signal);
  CHECK(running.children().empty());
  CHECK(stored_runs(folder / "out") > 0);
  CHECK_THAT(run.err, has_text(fmt::format("interrupted after {} of 600000 runs",
                                           stored_runs(folder / "out"))) &&
                          !has_text("crashed"));
}

TEST_CASE_METHOD(SweepFixture, "a full disk stops a sweep, and room lets it finish") {
  // Past this limit on the size of a file, a write fails as it does on a full disk.
  const Words cramped{"sh", "-c", R"(trap "" XFSZ; ulimit -f 400; exec "$@")", "sh"};
  RunningProgram running(joined(cramped, command("out", six_points("20"))), folder.path(), true);
  const Finished run = running.wait();
  CHECK(run.exit_code == 2);
  CHECK_THAT(run.err, has_text("sweep.sqlite: ") && has_text("finished runs are kept"));
  CHECK(running.children().empty());
  const std::uint64_t kept = stored_runs(folder / "out");
  CHECK(kept > 10);

  CHECK_THAT(sweep("out", six_points("20")).err, has_text(fmt::format("kept {} runs", kept)));
  sweep("roomy", six_points("20"));
  CHECK(runs_csv("out") == runs_csv("roomy"));
}

TEST_CASE_METHOD(SweepFixture, "two sweeps cannot write one folder at once") {
  const Words shard{"--shard", "1/2"};
  const Words first = joined(slow_then_quick(), GENERATE_COPY(Words{}, shard));
  const RunningProgram running(command("out", first), folder.path(), true);
  wait_until([&] { return !running.children().empty(); });
  for (const Finished& second :
       {sweep("out", slow_then_quick()), sweep("out", joined(slow_then_quick(), shard)),
        fuseloop({"merge", "out"})}) {
    CHECK(second.exit_code == 2);
    CHECK_THAT(second.err, has_text("another sweep is writing there"));
  }
}

TEST_CASE_METHOD(SweepFixture, "more seeds extend a finished sweep, here or in shards") {
  sweep("fresh", six_points("5"));
  sweep("out", six_points("2"));
  CHECK_THAT(sweep("out", six_points("3")).err, has_text("kept 12 runs"));
  CHECK_THAT(sweep("out", six_points("5", {"--shard", "1/2"})).err, has_text("kept 9 runs"));
  sweep("out", six_points("5", {"--shard", "2/2"}));
  REQUIRE(fuseloop({"merge", "out"}).exit_code == 0);
  CHECK_THAT(sweep("out", six_points("4")).err, has_text("already has 5 seeds"));
  CHECK(runs_csv("out") == runs_csv("fresh"));
}

TEST_CASE_METHOD(SweepFixture, "a sweep resumes also in a folder that is named as its scenario") {
  const Words words = joined({"sweep", "drive", "--out", "drive"}, six_points("1"));
  REQUIRE(fuseloop(words).exit_code == 0);
  CHECK_THAT(fuseloop(words).err, has_text("kept 6 runs"));
}

TEST_CASE_METHOD(SweepFixture, "changed inputs are refused, and the frozen ones still serve") {
  sweep("fresh", six_points("2"));
  sweep("out", six_points("1"));
  const std::string scenario = read_file(folder / "drive.toml");
  folder.write("drive.toml", "# A remark changes nothing.\n" + scenario);
  CHECK(sweep("out", six_points("1")).exit_code == 0);

  const auto [file, content, message] = GENERATE_COPY(table<std::string, std::string, std::string>(
      {{"drive.toml", "physics_step = 0.02\n" + scenario, "is now `physics_step = 0.02`"},
       {"posts.csv", "x,y,radius\n6,3,0.2\n", "an input file"}}));
  folder.write(file, content);
  const Finished refused = sweep("out", six_points("2"));
  CHECK(refused.exit_code == 2);
  CHECK_THAT(refused.err, has_text(message));
  REQUIRE(fuseloop({"sweep", "out", "--seeds", "2"}).exit_code == 0);
  CHECK(runs_csv("out") == runs_csv("fresh"));
}

TEST_CASE_METHOD(SweepFixture, "a sweep takes no more runs once a frozen input is edited") {
  sweep("out", {"--seeds", "1"});
  const std::string file = GENERATE("out/plan/inputs/1/posts.csv", "out/plan/point-1.toml");
  const std::string frozen = read_file(folder / file);
  folder.write(file, frozen + "\n");
  const Finished refused = fuseloop({"sweep", "out", "--seeds", "2"});
  CHECK(refused.exit_code == 2);
  CHECK_THAT(refused.err, has_text(file + ": has "));
  CHECK(stored_runs(folder / "out") == 1);
  folder.write(file, frozen);
  CHECK(fuseloop({"sweep", "out"}).exit_code == 0);

  SweepDatabase(folder / "out/plan/plan.sqlite", SweepDatabase::Access::write)
      .run("UPDATE points SET scenario = replace(scenario, 'duration = 30', 'duration = 1')");
  remove(folder / "out/plan/point-1.toml");
  CHECK_THAT(fuseloop({"sweep", "out", "--seeds", "3"}).err, has_text("plan.sqlite: has changed"));
}

TEST_CASE_METHOD(SweepFixture, "an edit of a frozen input does not reach a sweep that is running") {
  RunningProgram running(command("out", slow_then_quick()), folder.path(), true);
  wait_until([&] { return !running.children().empty(); });
  folder.write("out/plan/inputs/1/posts.csv", "x,y,radius\n6,3,0.2\n");
  // Unless it has met the edit already, the worker is ended, so that point 2 begins.
  for (const int worker : running.children()) {
    kill(worker, SIGKILL);
  }
  CHECK(running.wait().exit_code == 3);
  CHECK(read_text_rows(folder / "out/runs.csv").at(1).at("digest").empty());
}

TEST_CASE_METHOD(SweepFixture, "an interrupted extension leaves a finished sweep usable") {
  sweep("out", six_points("2"));
  const std::string finished = runs_csv("out");
  RunningProgram running(command("out", six_points("100000")), folder.path(), true);
  wait_for_some_runs(folder / "out");
  kill(-running.id(), GENERATE(SIGINT, SIGKILL));
  running.wait();

  const Finished merged = fuseloop({"merge", "out"});
  CHECK(merged.exit_code == 0);
  CHECK_THAT(merged.out, has_text("Of the 100000 seeds asked for, this has the 2"));
  CHECK(runs_csv("out") == finished);
  CHECK(fuseloop({"report", "out"}).exit_code == 0);
  CHECK_THAT(read_file(folder / "out/report.html"), has_text("Of the 100000 seeds"));
  CHECK_THAT(sweep("out", six_points("3")).out, has_text("18 runs") && !has_text("asked for"));
}

TEST_CASE_METHOD(SweepFixture, "merge fails while a shard owes runs of an extension") {
  sweep("out", six_points("1"));
  sweep("out", six_points("9", {"--shard", "1/2"}));
  const Finished merged = fuseloop({"merge", "out"});
  CHECK(merged.exit_code == 2);
  CHECK_THAT(merged.err, has_text("shard 2/2 lacks"));
  CHECK(sweep("out", six_points("2")).exit_code == 0);
  CHECK(fuseloop({"merge", "out"}).exit_code == 0);
}

TEST_CASE_METHOD(SweepFixture, "a killed shard's runs are read without shared memory") {
  RunningProgram running(command("out", six_points("100000", {"--shard", "1/2"})), folder.path(),
                         true);
  const std::filesystem::path store = folder / "out/shards/1-of-2.sqlite";
  wait_until([&] {
    std::error_code not_yet;
    return std::filesystem::file_size(store.string() + "-wal", not_yet) > 150'000 && !not_yet;
  });
  kill(-running.id(), SIGKILL);
  running.wait();
  SweepDatabase reader(store, SweepDatabase::Access::read);
  reader.run("SELECT count(*) FROM runs", {}, [](const auto& row) { CHECK(row.whole(0) > 0); });
  CHECK(!std::filesystem::exists(store.string() + "-shm"));
}

TEST_CASE_METHOD(SweepFixture, "merge summarises a read-only sweep") {
  const Finished whole = sweep("whole", six_points("2", {"--json"}));
  sweep("out", six_points("1"));
  sweep("out", six_points("2", {"--shard", "1/1"}));
  run_program({"chmod", "-R", "a-w", folder / "out"});
  // Root must give up its right to write anyway.
  const Words program =
      joined(geteuid() == 0 ? Words{"setpriv", "--bounding-set=-dac_override"} : Words{},
             {FUSELOOP_PROGRAM});
  const Finished merged = run_program(joined(program, {"merge", "out", "--json"}), folder.path());
  const Finished more = run_program(joined(program, {"sweep", "out", "--seeds=3"}), folder.path());
  run_program({"chmod", "-R", "u+w", folder / "out"});
  INFO(merged.err);
  REQUIRE(merged.exit_code == 0);
  CHECK(Json::parse(merged.out)["summary"] == Json::parse(whole.out)["summary"]);
  CHECK(read_text_rows(folder / "out/runs.csv").size() == 6);
  CHECK_THAT(more.err, has_text("is read-only"));
}

TEST_CASE_METHOD(SweepFixture, "another build, or another format of the store, is refused") {
  sweep("out", six_points("1"));
  Words words = command("out", six_points("2"));
  words[0] = folder.write("other-build", read_file(words[0], 1024 * kMebibyte) + "\n");
  permissions(folder / "other-build", std::filesystem::perms::owner_all);
  CHECK_THAT(run_program(words, folder.path()).err, has_text("another build"));

  SweepDatabase(folder / "out/sweep.sqlite", SweepDatabase::Access::write)
      .run("PRAGMA user_version = 99");
  CHECK_THAT(sweep("out", six_points("2")).err, has_text("sweep.sqlite: has format 99"));
  folder.write("out/sweep.sqlite", std::string(5000, 'x'));
  CHECK_THAT(fuseloop({"merge", "out"}).err, has_text("sweep.sqlite: file is not a database"));
}

TEST_CASE_METHOD(SweepFixture, "a crash costs one row, is told at once, and is tried again") {
  const Words arguments = six_points("100", {"--jobs", "1"});
  RunningProgram running(command("out", arguments), folder.path(), true);
  wait_for_some_runs(folder / "out");
  kill(running.children().at(0), SIGKILL);
  wait_until([&] { return !running.err_so_far().empty(); });
  CHECK(!exists(folder / "out/runs.csv"));
  const Finished run = running.wait();
  CHECK(run.exit_code == 3);

  const std::vector<TextRow> rows = read_text_rows(folder / "out/runs.csv");
  const Words outcomes = column_of(rows, "outcome");
  REQUIRE(std::ranges::count(outcomes, "crashed") == 1);
  const auto row =
      static_cast<std::size_t>(std::ranges::find(outcomes, "crashed") - outcomes.begin());
  CHECK_THAT(rows[row].at("note"), has_text("signal 9"));
  const TextRow point = read_text_rows(folder / "out/summary.csv").at(row / 100);
  CHECK(point.at("lost") == "1");
  CHECK(point.at("passed_mean") == "0.99");
  CHECK(point.at("goal_reached_n") == "100");
  CHECK(point.at("distance_n") == "99");

  CHECK(sweep("out", arguments).exit_code == 0);
  CHECK(Json::parse(run_printed_command(run.err, folder.path()).out)["digest"] ==
        read_text_rows(folder / "out/runs.csv").at(row).at("digest"));
}

TEST_CASE_METHOD(SweepFixture, "a hang costs one row, which says why") {
  RunningProgram running(command("out", joined(slow_then_quick(), {"--timeout", "1"})),
                         folder.path(), true);
  wait_until([&] { return !running.children().empty(); });
  kill(running.children().at(0), SIGSTOP);
  const Finished run = running.wait();
  CHECK(run.exit_code == 3);
  CHECK_THAT(run.err, has_text("duration=1000000, seed 1: hung") && has_text("point-1.toml"));
  CHECK(running.children().empty());
  const std::vector<TextRow> rows = read_text_rows(folder / "out/runs.csv");
  CHECK(column_of(rows, "outcome") == Words{"hung", "completed"});
  CHECK_THAT(rows[0].at("note"), has_text("not done after 1 s"));
  CHECK(column_of(read_text_rows(folder / "out/summary.csv"), "goal_reached_mean") ==
        Words{"", ""});
}

TEST_CASE("the progress bar tells the time left") {
  CHECK(progress_text(10, 30, 300) ==
        "[##########                    ] 10 of 30 runs, 10 min left");
  CHECK_THAT(progress_text(0, 30, 5), !has_text("left"));
}

}  // namespace
}  // namespace fuseloop::test
