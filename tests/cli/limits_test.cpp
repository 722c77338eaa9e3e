// Each limit in docs/limits.md, passed under a cap on memory and on processor time.
#include <fmt/format.h>
#include <sys/stat.h>

#include "sim/config/files.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/sweeps.hpp"

namespace fuseloop::test {
namespace {

/// `pattern` for each number from 0, which stands in place of {0}.
std::string numbered(int count, const std::string& pattern) {
  std::string text;
  for (int number = 0; number < count; ++number) {
    text += fmt::format(fmt::runtime(pattern), number);
  }
  return text;
}

std::string repeated(int count, std::string_view part) {
  std::string text;
  for (int done = 0; done < count; ++done) {
    text += part;
  }
  return text;
}

struct CappedFixture {
  void check_refused(const Words& arguments, const std::string& message) const {
#ifdef FUSELOOP_SANITIZED
    const Words caps{"timeout", "300"};  // ASan reserves terabytes of addresses.
#else
    const Words caps{"timeout", "300", "prlimit", "--as=500000000", "--cpu=10"};
#endif
    const Finished run =
        run_program(joined(joined(caps, {FUSELOOP_PROGRAM}), arguments), folder.path());
    CHECK(run.exit_code == 2);
    CHECK_THAT(run.err, has_text(message));
  }

  void check_scenario_refused(const std::string& text, const std::string& message) const {
    check_refused({"check", folder.write("input.toml", "format = 1\n" + text)}, message);
  }

  /// It takes no room on the disk.
  void write_huge(const std::string& name, std::size_t mebibytes) const {
    resize_file(folder.write(name, ""), mebibytes * kMebibyte + 1);
  }

  void write_map(const std::string& image) const {
    folder.write("map.yaml", "image: " + image +
                                 "\nresolution: 1\norigin: [9, 9, 0]\nnegate: 0\n"
                                 "occupied_thresh: 0.6\nfree_thresh: 0.2\n");
  }

  ScratchFolder folder;
  std::string uses_map = "obstacles.a = { type = 'ros_map', file = 'map.yaml' }";
  std::string uses_table = "landmarks.file = 'table.csv'";
};

TEST_CASE_METHOD(CappedFixture, "a file that is too large is refused unread") {
  write_huge("huge.toml", 16);
  check_refused({"run", "huge.toml"}, "limit of 16 MiB");
  write_huge("table.csv", 1024);
  check_scenario_refused(uses_table, "limit of 1024 MiB");
  write_map("table.csv");
  check_scenario_refused(uses_map, "limit of 1024 MiB");
  write_huge("map.yaml", 1);
  check_scenario_refused(uses_map, "limit of 1 MiB");
  write_huge("input.golden", 2048);
  check_refused({"test", folder.write("input.toml", "format = 1")}, "limit of 2048 MiB");
}

TEST_CASE_METHOD(CappedFixture, "a folder, a pipe or an endless device is refused as any input") {
  REQUIRE(mkfifo((folder / "pipe").c_str(), 0600) == 0);
  create_directory(folder / "folder");
  for (const std::string name : {"folder", "pipe", "/dev/zero"}) {
    const std::string message = name == "folder" ? "folder: " : name + ": is a pipe or a device";
    check_refused({"run", name}, message);
    check_refused({"sweep", name, "--seeds=1", "--dry-run"}, message);
    check_refused({"test", name}, message);
    check_scenario_refused("extends = '" + name + "'", message);
    check_scenario_refused("landmarks.file = '" + name + "'", message);
    check_scenario_refused("briefing.map = '" + name + "'", message);
    write_map(name);
    check_scenario_refused(uses_map, message);
  }
}

TEST_CASE_METHOD(CappedFixture, "nesting and extends have an end") {
  check_scenario_refused("a = " + repeated(33, "[") + repeated(33, "]"), "nest at most 32");
  check_scenario_refused(repeated(32, "a.") + "a = 1", "at most 32 parts");
  check_scenario_refused(numbered(100'001, "a{0}.b = 1.5\n"), "at most 100000 keys may have dots");
  for (int number = 0; number < 40; ++number) {
    folder.write(fmt::format("{}.toml", number), fmt::format("extends = '{}'", (number + 1) % 40));
  }
  check_refused({"run", "0.toml"}, "at most 32 files");
  folder.write("2.toml", "extends = './0.toml'");
  check_refused({"run", "0.toml"}, "circle");
  folder.write("map.yaml", "image: " + repeated(100'000, "["));
  check_scenario_refused(uses_map, "map.yaml:1");
}

TEST_CASE_METHOD(CappedFixture, "a table has a most rows, and a longest line") {
  folder.write("table.csv", "x,y\n" + repeated(1'000'001, "1,1\n"));
  check_scenario_refused(uses_table, "table.csv:1000002: the file may have at most 1000000 rows");
  folder.write("table.csv", "x,y\r\n1,1\r\n" + std::string(50 * kMebibyte, ','));
  check_scenario_refused(uses_table, "table.csv:3: a line may have at most 1 MiB");
}

TEST_CASE_METHOD(CappedFixture, "an image has a most pixels, and its outline a most edges") {
  write_map("map.pgm");
  folder.write("map.pgm", "P5 20001 20000 255\n");
  check_scenario_refused(uses_map, "at most 400 million");
  folder.write("map.pgm", "P5 2301 2300 1\n" + repeated(2301 * 1150, {"\0\1", 2}));
  check_scenario_refused(uses_map, "may have at most 10000000");
  folder.write("map.pgm", "P2 1 1 1 0\n");
  check_scenario_refused(
      numbered(101, "obstacles.a{0} = {{ type = 'ros_map', file = 'map.yaml' }}\n"),
      "at most 100 maps");
}

TEST_CASE_METHOD(CappedFixture, "a world has a largest size, however it is split up") {
  const std::string arena = "world.size = [100, 100]\n";
  check_scenario_refused(
      arena + numbered(1000, "obstacles.a{0} = {{ type = 'scatter', count = 1e6, radius = 1 }}\n"),
      "at most 10000000 edges and discs");
  check_scenario_refused(
      numbered(10'001,
               "[obstacles.a{0}]\ntype = 'disc'\nradius = 1\npath = [[0, 9, 9], [1, 9, 8]]\n"),
      "at most 10000 obstacles that");
  check_scenario_refused(numbered(10'001,
                                  "[obstacles.a{0}]\ntype = 'disc'\nradius = 1\nat = [9, 9]\n"
                                  "[[events]]\nat = 1\ndo = 'hide'\nobstacle = 'a{0}'\n"),
                         "at most 10000 obstacles");
  check_scenario_refused(arena + numbered(1000, "decoys.a{0}.count = 10000\n"),
                         "at most 10000 decoys");
  check_scenario_refused(arena + "landmarks.count = 1000001", "from 0 to 1000000");
  folder.write("base.toml", "description = '" + std::string(9 * kMebibyte, 'a') + "'");
  check_scenario_refused("extends = 'base'\n[obstacles." + std::string(9 * kMebibyte, 'a') +
                             "]\ntype = 'disc'\nradius = 1\nat = [9, 9]",
                         "all that it extends, it is larger than the limit of 16 MiB");
}

TEST_CASE_METHOD(CappedFixture, "many mistakes take no longer than a few") {
  check_scenario_refused(numbered(10'000,
                                  "[obstacles.post_{0}]\ntype = 'disc'\nradius = 1\nat = [9, 9]\n"
                                  "[[events]]\nat = 1\ndo = 'hide'\nobstacle = 'pots_{0}'\n"),
                         "and at least 1 more");
}

TEST_CASE_METHOD(CappedFixture, "rates, times and grids have a range") {
  for (const std::string line : {"duration = 1000001", "physics_step = 9e-5", "control.rate = 1001",
                                 "sensors.rangers.rate = 1001", "sensors.odometry.latency = 11",
                                 "sensors.rangers.sectors = 65", "sensors.landmarks.clutter = 1001",
                                 "sensors.camera.resolution = [2049, 16]",
                                 "localizer = { type = 'particle', particles = 1000001 }"}) {
    check_scenario_refused(line, " must be a ");
  }
}

TEST_CASE_METHOD(CappedFixture, "a sweep has a largest size") {
  const Words sweep{"sweep", "starter", "--out=out", "--seeds=1"};
  check_refused(joined(sweep, {"--vary=duration=0:1e6:1e-6"}), "at most 1000000 points");
  check_refused(joined(sweep, {"--vary=a=0:1000:1", "--vary=b=0:1000:1"}),
                "at most 1000000 points");
  const std::string head = "format = 1\nscenario = 'starter'\nseeds = 1\n";
  const auto check_file = [&](const std::string& text, const std::string& message) {
    check_refused({"sweep", folder.write("sweep.toml", head + text), "--out=out"}, message);
  };
  check_file(numbered(101, "[[vary]]\nkey = 'a{0}'\nvalues = [1]\n"), "at most 100 keys");
  check_file("samples = 500000\n" + numbered(100, "[[vary]]\nkey = 'a{0}'\nbetween = [0, 1]\n"),
             "at most 2000000 values");
  CHECK(!exists(folder / "out"));
}

}  // namespace
}  // namespace fuseloop::test
