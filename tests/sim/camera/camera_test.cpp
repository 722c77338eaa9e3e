#include "sim/config/files.hpp"
#include "sim/storage/run_folder.hpp"
#include "tests/support/files.hpp"
#include "tests/support/runs.hpp"
#include "tests/support/targets.hpp"

namespace fuseloop::test {
namespace {

constexpr std::string_view kStillLife = R"(
duration = 1
sensors = { rangers.noise = 0, camera = { noise = 0, flicker = 0 } }
obstacles.poster = { type = "poster", at = [6, 0] }
)";

TEST_CASE("each of the camera's noises follows the seed") {
  const auto digest = [](const std::string& noise, int seed) {
    return record(kStillLife, {"sensors.camera." + noise, fmt::format("seed={}", seed)})
        .result.digest;
  };
  CHECK(digest("noise=0", 1) == digest("noise=0", 2));
  for (const std::string noise : {"noise=0.02", "flicker=0.02", "dropout=0.5"}) {
    CHECK(digest(noise, 1) == digest(noise, 1));
    CHECK(digest(noise, 1) != digest(noise, 2));
  }
}

TEST_CASE("pixel noise has the stated size, and is shared by no neighbour or frame") {
  const Image clean = *record(kStillLife).images.front().image;
  const std::vector<CameraFrame> noisy = record(kStillLife, {"sensors.camera.noise=0.02"}).images;
  const auto covariance = [&](int right, int down, std::size_t frame, std::size_t channel) {
    double sum = 0;
    for (int x = 0; x < 150; ++x) {
      for (int y = 0; y < 100; ++y) {
        sum += (noisy[0].image->at(x, y)[0] - clean.at(x, y)[0]) *
               (noisy[frame].image->at(x + right, y + down)[channel] -
                clean.at(x + right, y + down)[channel]);
      }
    }
    return sum / 15000 / square(0.02 * 255);
  };
  CHECK(covariance(0, 0, 0, 0) == near(1, 0.07));
  CHECK(covariance(1, 0, 0, 0) == near(0, 0.05));
  CHECK(covariance(0, 1, 0, 0) == near(0, 0.05));
  CHECK(covariance(0, 0, 1, 0) == near(0, 0.05));
  CHECK(covariance(0, 0, 0, 1) == near(0, 0.05));
}

TEST_CASE("recorders get every frame, at the camera's own rate and size") {
  const Recording run =
      record(kStillLife, {"duration=10", "sensors.camera={rate=7, resolution=[50, 30]}"});
  REQUIRE(run.images.size() == 70);
  CHECK(to_seconds(run.images[7].taken) == near(1));
  CHECK(run.images[0].image->width() == 50);
  CHECK(run.images[0].image->height() == 30);
  CHECK(std::isnan(run.metric("give_ups")));
}

TEST_CASE("a camera changes no other reading") {
  constexpr std::string_view kDrive = "duration = 5\nworld.size = [20, 20]\ntask.type = 'wander'";
  CHECK(record(kDrive).series.at("rangers.range_4") ==
        record(kDrive, {"sensors.camera={}"}).series.at("rangers.range_4"));
}

TEST_CASE("a pursuit has one digest on every instruction set") {
  const Scenario scenario = ScenarioLoader(Registry::built_in())
                                .load(source_path("scenarios/canonical/spontaneous_revision.toml"),
                                      std::array<std::string, 1>{"duration=3"});
  const std::string digest = record(scenario).result.digest;
  for_each_vector_target([&] { CHECK(record(scenario).result.digest == digest); });
}

TEST_CASE("a snapshot saves the camera's frame") {
  const ScratchFolder folder;
  run_into_folder(scenario_from(kStillLife, {"events=[{at=0.5, do='snapshot'}]"}), 1,
                  folder / "run");
  const std::string png = read_file(folder / "run/snapshots/0.5/camera.png");
  // The header holds the width, the height, the bits a channel, and 2 for colour.
  CHECK(png.substr(12, 14) == std::string("IHDR\0\0\0\xa0\0\0\0\x78\x08\x02", 14));
}

}  // namespace
}  // namespace fuseloop::test
