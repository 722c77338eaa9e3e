#include "sim/config/output.hpp"

#include <csignal>
#include <map>
#include <thread>

#include "sim/config/files.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"
#include "tests/support/process.hpp"

namespace fuseloop::test {
namespace {

namespace fs = std::filesystem;

std::map<fs::path, std::string> contents_of(const ScratchFolder& folder) {
  std::map<fs::path, std::string> contents;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder.path())) {
    contents[entry.path()] = entry.is_regular_file() ? read_file(entry.path()) : "";
  }
  return contents;
}

/// No file can grow past 2 kB.
Finished run_on_full_disk(std::vector<std::string> words, const ScratchFolder& folder) {
  words.insert(words.begin(), {"prlimit", "--fsize=2000", FUSELOOP_PROGRAM});
  return run_program(words, folder.path());
}

TEST_CASE("an output file replaces only what it is told is ours, and follows no link") {
  const ScratchFolder folder;
  folder.write("mine.txt", "mine");
  folder.write("ours.txt", "ours, old");
  fs::create_symlink("ours.txt", folder / "link.txt");
  fs::create_symlink("nowhere.txt", folder / "dangling.txt");
  const auto before = contents_of(folder);
  for (const char* name : {"mine.txt", "new/../mine.txt", "link.txt", "dangling.txt", "."}) {
    CHECK_THROWS_WITH(OutputFile(folder / name, file_starting_with("ours")),
                      has_text("left as it is"));
  }
  CHECK_THROWS_WITH(OutputFile(folder / "ours.txt"), has_text("already exists"));
  OutputFile(folder / "ours.txt", file_starting_with("ours")).write("never committed");
  OutputFile(folder / "a/b/new.txt").write("never committed");
  CHECK(contents_of(folder) == before);

  OutputFile(folder / "link.txt", any_file).commit("in place of the link");
  CHECK(read_file(folder / "ours.txt") == "ours, old");
  OutputFile(folder / "ours.txt", file_starting_with("ours")).commit("ours, new");
  CHECK(read_file(folder / "ours.txt") == "ours, new");
  CHECK(contents_of(folder).size() == before.size());
}

TEST_CASE("an output has one writer, and spares a file that came while it was written") {
  const ScratchFolder folder;
  const OutputFile file(folder / "file.txt");
  const OutputFolder out(folder / "out");
  CHECK_THROWS_WITH(OutputFile(folder / "file.txt"), has_text("another fuseloop"));
  CHECK_THROWS_WITH(OutputFolder(folder / "out"), has_text("another fuseloop"));

  write_file(out.draft() / "file.txt", "ours");
  const std::array mine{folder.write("file.txt", "mine"), folder.write("out/file.txt", "mine")};
  CHECK_THROWS_WITH(file.commit("ours"), has_text("left as it is"));
  CHECK_THROWS_WITH(out.commit("file.txt"), has_text("left as it is"));
  CHECK(read_file(mine[0]) + read_file(mine[1]) == "minemine");
}

TEST_CASE("an output folder is not reached through two dots or a dangling link") {
  const ScratchFolder folder;
  REQUIRE(run_fuseloop({"run", "--set=sensors.landmarks={}", "--set=duration=1", "starter", "--out",
                        folder / "keep"})
              .err.empty());
  fs::create_symlink("nowhere", folder / "dangling");
  const auto before = contents_of(folder);
  for (const std::string out : {"keep/new/..", "new/../keep", "dangling"}) {
    CHECK_THAT(run_fuseloop({"run", "starter", "--out", out}, folder.path()).err, has_text(out));
    CHECK_THAT(run_fuseloop({"localize", "keep", "--out", out}, folder.path()).err, has_text(out));
  }
  CHECK(contents_of(folder) == before);
}

TEST_CASE("an output folder is refused to a second run, until the first is killed") {
  const ScratchFolder folder;
  RunningProgram first({FUSELOOP_PROGRAM, "run", "starter", "--set=task.type=hold",
                        "--set=duration=1e6", "--out=out"},
                       folder.path(), true);
  while (!fs::exists(folder / "out/fuseloop-draft/truth.csv") && first.err_so_far().empty()) {
    std::this_thread::yield();
  }
  const Finished second = run_fuseloop({"run", "starter", "--out=out"}, folder.path());
  CHECK(second.exit_code == 2);
  CHECK_THAT(second.err, has_text("another fuseloop is writing there"));

  kill(first.id(), SIGKILL);
  first.wait();
  CHECK(run_fuseloop({"run", "starter", "--out=out"}, folder.path()).exit_code == 0);
  CHECK(!fs::exists(folder / "out/fuseloop-draft"));
}

TEST_CASE("an output folder is not left by a run that fails midway") {
  const ScratchFolder folder;
  // The thicket comes into the sensor's range on the way, and is more than a scan may hold.
  folder.write("thicket.toml", R"(
format = 1
task = { type = "goal", at = [15, 0] }
localizer.type = "odometry"
sensors.landmarks = {}
landmarks = { count = 3000, area = [12, 1, 12.1, 1.1] }
)");
  const auto before = contents_of(folder);
  const Finished run = run_fuseloop({"run", "thicket.toml", "--out=a/b"}, folder.path());
  CHECK_THAT(run.err, has_text("sightings, and the limit is") && !has_text("at 0 s"));
  CHECK(contents_of(folder) == before);
}

TEST_CASE("an output that meets a full disk leaves nothing behind, and loses nothing") {
  const ScratchFolder folder;
  run_fuseloop({"run", "starter", "--set=sensors.landmarks={}", "--out=run"}, folder.path());
  if (GENERATE(false, true)) {
    REQUIRE(run_fuseloop({"report", "run"}, folder.path()).exit_code == 0);
  }
  const auto before = contents_of(folder);
  for (const auto& words : std::vector<std::vector<std::string>>{
           {"run", "starter", "--out=a/b"}, {"localize", "run", "--out=a/b"}, {"report", "run"}}) {
    const Finished run = run_on_full_disk(words, folder);
    CHECK(run.exit_code == 2);
    CHECK_THAT(run.err, has_text("File too large"));
    CHECK(contents_of(folder) == before);
  }
}

}  // namespace
}  // namespace fuseloop::test
