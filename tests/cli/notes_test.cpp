#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"
#include "tests/support/process.hpp"

namespace fuseloop::test {
namespace {

TEST_CASE("a key that will have no effect gets a note, and one that will gets none") {
  const ScratchFolder folder;
  folder.write("map.pgm", "P2 3 1 255 0 205 254");
  for (const std::string threshold : {"0.25", "0.196"}) {
    folder.write(threshold + ".yaml",
                 "{image: map.pgm, resolution: 1, origin: [9, 9, 0], negate: 0, "
                 "occupied_thresh: 0.65, free_thresh: " +
                     threshold + "}");
  }
  const std::string sensor = "sensors.landmarks={}";
  const auto [idle, note, remedy] = GENERATE_COPY(table<std::string, std::string, std::string>({
      {"landmarks.points = [[1, 1]]", "nothing sees them", sensor},
      {"decoys.posts.points = [[1, 1]]", "nothing sees them", sensor},
      {"localizer.type = 'ekf'", "only dead reckoning", sensor},
      {"events = [{ at = 1, do = 'repair' }]", "ends at 1 s", "duration=2"},
      {"obstacles.m = { type = 'ros_map', file = '0.25.yaml' }", "free_thresh makes them free",
       "obstacles.m.file=0.196.yaml"},
      {"briefing.map = '0.25.yaml'", "free_thresh makes them free", "briefing.map=0.196.yaml"},
  }));
  folder.write("a.toml", "format = 1\nduration = 1\n" + idle);
  for (const std::string command : {"check", "run"}) {
    const Finished noted = run_fuseloop({command, "a.toml"}, folder.path());
    CHECK(noted.exit_code == 0);
    CHECK_THAT(noted.err, has_text("a.toml:3") && has_text(note));
    CHECK(run_fuseloop({command, "a.toml", "--set", remedy}, folder.path()).err.empty());
  }
}

}  // namespace
}  // namespace fuseloop::test
