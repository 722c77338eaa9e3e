#include "tests/support/catch.hpp"
#include "tests/support/deliveries.hpp"
#include "tests/support/files.hpp"
#include "tests/support/runs.hpp"

namespace fuseloop::test {
namespace {

constexpr std::string_view kExactSensor = R"(
duration = 1
localizer.type = "odometry"
landmarks.points = [[4, 3]]
sensors.landmarks = { range_noise = 0, bearing_noise = 0, detection_probability = 1 }
)";

std::vector<LandmarkScan> scans_with(const std::vector<std::string>& overrides,
                                     std::uint64_t seed = 1) {
  return Deliveries(scenario_from(kExactSensor, overrides), seed).scans;
}

std::vector<Sighting> first_scan(const std::vector<std::string>& overrides) {
  return scans_with(overrides).front().sightings;
}

TEST_CASE("a sighting is the range and bearing from the sensor's mount") {
  CHECK(first_scan({}).at(0).range == near(5));
  CHECK(first_scan({}).at(0).bearing == near(std::atan2(3, 4)));
  const Sighting mounted = first_scan({R"(sensors.landmarks.mount=[1, 3, "90 deg"])"}).at(0);
  CHECK(mounted.range == near(3));
  CHECK(mounted.bearing == near(-kPi / 2));
  CHECK(first_scan({R"(sensors.landmarks={range_kind="depth", fov=2, range_scale=1.5})"})
            .at(0)
            .range == near(6));
}

TEST_CASE("a landmark is sighted only in range, in view and in plain sight") {
  CHECK(first_scan({"sensors.landmarks.max_range=4.99"}).empty());
  CHECK(first_scan({"sensors.landmarks.fov=1.28"}).empty());
  CHECK(first_scan({"sensors.landmarks.fov=1.29"}).size() == 1);
  CHECK(first_scan({"landmarks.points=[[-4, 0]]", "sensors.landmarks.fov=6.28"}).size() == 1);
  CHECK(first_scan({R"(obstacles.a={type="disc", at=[3.2, 2.4], radius=0.01})"}).empty());
  CHECK(first_scan({R"(obstacles.a={type="wall", points=[[3, 0], [3, 5]]})"}).empty());
  CHECK(first_scan({R"(obstacles.a={type="wall", points=[[4, 0], [4, 5]]})"}).size() == 1);
}

TEST_CASE("a solid hides no landmark that is on it, just inside it, or at the centre of its disc") {
  const auto [solid, sightings] = GENERATE(table<std::string, std::size_t>({
      {"type='disc', at=[4, 3], radius=0.5", 1},
      {"type='disc', at=[4, 3], radius=2", 1},
      {"type='disc', at=[4.4, 3.3], radius=0.7", 1},
      {"type='disc', at=[4.4, 3.3], radius=2", 0},
      {"type='disc', at=[3.8, 2.85], radius=0.25", 1},
      {"type='disc', at=[3.8, 2.85], radius=0.23", 0},
      {"type='box', at=[4, 3], size=[0.7, 0.6]", 1},
      {"type='box', at=[4, 3], size=[3, 3]", 0},
      {"type='box', at=[4.5, 3], size=[1, 2]", 1},
      {"type='box', at=[3.4, 3], size=[1, 2]", 0},
      // One arm of a U stands before the other, which bears the landmark.
      {"type='polygon', points=[[2, 0], [5, 0], [5, 4], [3.5, 4], [3.5, 1], [3, 1], [3, 4], [2, "
       "4]]",
       0},
      {"type='wall', points=[[3, 0], [3, 5], [4, 5], [4, 0]]", 0},
  }));
  CAPTURE(solid);
  CHECK(first_scan({"obstacles.a={" + solid + "}"}).size() == sightings);
}

TEST_CASE("a landmark in a map's wall is sighted from its own side only") {
  const ScratchFolder folder;
  folder.write("wall.pgm", "P2 1 2 255 0 0");
  const std::string map =
      folder.write("wall.yaml",
                   "image: wall.pgm\nresolution: 0.2\norigin: [4, -0.2, 0]\nnegate: 0\n"
                   "occupied_thresh: 0.65\nfree_thresh: 0.196\n");
  const std::vector<Sighting> scan = first_scan({"obstacles.a={type='ros_map', file='" + map + "'}",
                                                 "landmarks.points=[[4.05, 0], [4.2, 0], [5, 0]]"});
  REQUIRE(scan.size() == 1);
  CHECK(scan[0].range == near(4.05));
}

TEST_CASE("solid cones that are the landmarks are sighted, from a file with or without a header") {
  constexpr std::string_view kCones = R"(
sensors.landmarks = {}
task = { type = "goal", at = [14, 0] }
expect = [{ signal = "scan.sightings", during = [1, 5], min = 1 }]
)";
  const ScratchFolder folder;
  const auto run_among = [&](const std::string& file, const std::string& columns,
                             const std::string& radius) {
    const std::string keys = "file='" + file + "'" + columns;
    return record(kCones, {"landmarks={" + keys + "}",
                           "obstacles.cones={type='discs', " + keys + radius + "}"})
        .result;
  };
  const RunResult full = run_among(
      folder.write("full.csv", "x,y,radius\n5,2,0.11\n5,-2,0.11\n10,2,0.11\n10,-2,0.11\n"), "", "");
  CHECK(full.passed());

  const std::string bare = folder.write("bare.csv", "5,2\n5,-2\n10,2\n10,-2\n");
  CHECK(run_among(bare, ", columns=['x', 'y']", ", radius=0.11").digest == full.digest);
  CHECK_THROWS_WITH(run_among(bare, "", ""),
                    has_text(R"(columns = ["x", "y"])") && has_text("radius = 0.1"));
}

TEST_CASE("noise and misses follow the data sheet") {
  const auto scans = scans_with({"duration=400",
                                 "sensors.landmarks={range_noise=0.05, range_noise_growth=0.01, "
                                 "bearing_noise=0.02, detection_probability=0.7}"});
  double seen = 0;
  Vec2 squares;
  for (const LandmarkScan& scan : scans) {
    for (const auto [range, bearing] : scan.sightings) {
      ++seen;
      squares = squares + Vec2{square(range - 5), square(bearing - std::atan2(3, 4))};
    }
  }
  CHECK(scans.size() == 4000);
  CHECK(seen / 4000 == near(0.7, 0.025));
  CHECK(std::sqrt(squares.x / seen) == near(0.1, 0.005));
  CHECK(std::sqrt(squares.y / seen) == near(0.02, 0.001));
}

TEST_CASE("clutter is a Poisson number spread over the view, and the order hides it") {
  const auto scans = scans_with({"duration=200", "sensors.landmarks={clutter=6, fov=2}"});
  double count = 0;
  double squares = 0;
  double inner = 0;
  bool in_order = true;
  for (const auto& [taken, sightings] : scans) {
    count += static_cast<double>(sightings.size() - 1);
    squares += square(static_cast<double>(sightings.size() - 1) - 6);
    inner += static_cast<double>(
        std::ranges::count_if(sightings, [](Sighting sighting) { return sighting.range < 4; }));
    in_order = in_order && std::ranges::is_sorted(sightings, {}, &Sighting::bearing) &&
               sightings.front().bearing >= -1 && sightings.back().bearing <= 1;
  }
  CHECK(in_order);
  CHECK(count / 2000 == near(6, 0.2));
  CHECK(squares / 2000 == near(6, 0.6));
  CHECK(inner / count == near(0.16, 0.015));
}

TEST_CASE("decoys stand still, or move at their speed and stay in their area") {
  const Recording posts = record(kExactSensor, {"decoys.posts.points=[[1, 5], [2, 5], [3, 5]]"});
  CHECK(posts.metric("false_sighting_share") == 0.75);

  const auto scans = scans_with({"duration=30", "landmarks={count=0}",
                                 "decoys.walker={count=1, speed=2, area=[3, 3, 6, 5]}"});
  const auto place = [&](std::size_t index) {
    const auto [range, bearing] = scans[index].sightings.at(0);
    return range * direction(bearing);
  };
  double longest_step = 0;
  Box visited;
  for (std::size_t index = 1; index < scans.size(); ++index) {
    longest_step = std::max(longest_step, norm(place(index) - place(index - 1)));
    visited = visited.joined(place(index));
  }
  CHECK(longest_step == near(0.2));
  CHECK(norm(visited.low - Vec2{3, 3}) < 0.1);
  CHECK(norm(visited.high - Vec2{6, 5}) < 0.1);
}

TEST_CASE("events bring bursts of clutter, and faults") {
  const Recording burst =
      record(kExactSensor, {R"(events=[{at=0.3, do="clutter", clutter=200, over=0.4}])"});
  CHECK(burst.at("scan.false_sightings", 0.2) == 0);
  CHECK(burst.at("scan.false_sightings", 0.3) == near(200, 60));
  CHECK(burst.at("scan.false_sightings", 0.7) == 0);

  const auto with_fault = [](const std::string& kind) {
    return scans_with({"task.type=drive",
                       "events=[{at=0.45, do='fault', sensor='landmarks', kind=" + kind + "}]"});
  };
  CHECK(with_fault("'dead'").size() == 5);
  CHECK(with_fault("'stuck'").back().sightings == with_fault("'dead'").back().sightings);
  CHECK(with_fault("'biased', bias=1").back().sightings[0].range ==
        near(scans_with({"task.type=drive"}).back().sightings[0].range + 1));
}

TEST_CASE("a dead landmark sensor that then sticks has nothing to repeat") {
  const std::vector<LandmarkScan> scans =
      scans_with({"events=[{at=0.25, do='fault', sensor='landmarks', kind='dead'}, "
                  "{at=0.55, do='fault', sensor='landmarks', kind='stuck'}]"});
  CHECK(scans.front().sightings.size() == 1);
  CHECK(scans.back().sightings.empty());
}

TEST_CASE("each of the landmark sensor's noises follows the seed") {
  const std::string noise =
      GENERATE("sensors.landmarks.range_noise=0.1", "sensors.landmarks.bearing_noise=0.1",
               "sensors.landmarks.detection_probability=0.5", "sensors.landmarks.clutter=2",
               "sensors.landmarks.dropout=0.5", "landmarks={count=9, area=[-5, -5, 5, 5]}",
               "decoys.posts={count=20, area=[-15, -15, 15, 15]}");
  const Scenario scenario = scenario_from(
      kExactSensor, {noise, "duration=3", "localizer={type='diagnosis', start=[0.05, 0, 0]}"});
  INFO(noise);
  CHECK(run_scenario(scenario, 1).digest == run_scenario(scenario, 1).digest);
  CHECK(run_scenario(scenario, 1).digest != run_scenario(scenario, 2).digest);
}

TEST_CASE("adding clutter changes no true sighting") {
  const std::string noisy = "sensors.landmarks.range_noise=0.1";
  const Sighting alone = scans_with({noisy}).back().sightings.at(0);
  const std::vector<Sighting> crowded =
      scans_with({noisy, "sensors.landmarks.clutter=5", "decoys.posts.points=[[1, 5]]"})
          .back()
          .sightings;
  CHECK(std::ranges::count(crowded, alone) == 1);
}

TEST_CASE("a scan past the limit is refused") {
  CHECK_THROWS_WITH(first_scan({"landmarks={count=3000, area=[1, 1, 5, 5]}"}),
                    has_text("has 3000 sightings, and the limit is 2000"));
}

TEST_CASE("landmarks can come from a file") {
  const ScratchFolder folder;
  const std::string file = folder.write("map.csv", "id,Y,x_cm\na,0,700\n");
  CHECK(first_scan({"landmarks.file='" + file + "'"}).at(0).range == near(7));
}

}  // namespace
}  // namespace fuseloop::test
