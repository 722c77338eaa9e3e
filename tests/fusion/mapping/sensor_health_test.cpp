#include "fusion/core/random.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"
#include "tests/support/runs.hpp"

namespace fuseloop::test {
namespace {

struct Trial {
  int sector = 0;
  double at = 0;
  Recording run;

  /// Seconds from the fault until the sector is flagged.
  double delay() const {
    const auto& series = run.series.at(fmt::format("diagnosis.sector_{}", sector));
    const auto flagged = std::ranges::find_if(series, [](double value) { return value < 0.5; });
    return flagged == series.end()
               ? kInfinity
               : run.times[static_cast<std::size_t>(flagged - series.begin())] - at;
  }
};

/// A fault in a random sector at a random moment.
Trial run_with_fault(std::uint64_t seed, const std::string& fault, double duration) {
  RandomStream random(seed, "fault");
  const int sector = 1 + static_cast<int>(random.uniform(0, 8));
  const double at = random.uniform(0, 20);
  const std::vector<std::string> overrides{
      fmt::format("seed={}", seed), fmt::format("duration={}", at + duration), "expect=[]",
      fmt::format("events=[{{at={}, do='fault', sector={}, {}}}]", at, sector, fault)};
  return {sector, at,
          record(ScenarioLoader().load(source_path("scenarios/navigation/failing_sensor.toml"),
                                       overrides))};
}

TEST_CASE("a sector that dies at any moment causes no collision") {
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    const Trial trial = run_with_fault(seed, "kind='dead'", 30);
    INFO("seed " << seed);
    CHECK(trial.run.metric("collisions") == 0);
    CHECK(trial.delay() <= 0.1);
  }
}

TEST_CASE("a stuck sector is flagged within 2 s in 95% of the seeds") {
  constexpr int kSeeds = 300;
  int flagged = 0;
  for (std::uint64_t seed = 0; seed < kSeeds; ++seed) {
    const double delay = run_with_fault(seed, "kind='stuck'", 2).delay();
    flagged += delay >= 0 && delay <= 2 ? 1 : 0;
  }
  CHECK(flagged >= 0.95 * kSeeds);
}

TEST_CASE("a sector that reads half a metre long is mostly flagged within a minute") {
  constexpr int kSeeds = 60;
  int flagged = 0;
  for (std::uint64_t seed = 0; seed < kSeeds; ++seed) {
    flagged += run_with_fault(seed, "kind='biased', bias=0.5", 60).delay() < 60 ? 1 : 0;
  }
  CHECK(flagged >= 0.6 * kSeeds);
}

TEST_CASE("sound sectors are not flagged, among pedestrians or without noise") {
  const auto [name, setting] = GENERATE(table<std::string, std::string>({
      {"failing_sensor", "duration=900"},
      {"failing_sensor", "sensors.rangers.noise=0"},
      {"doorway", "sensors.rangers.noise=0"},
      {"pedestrians", "seed=2"},
  }));
  const Recording run =
      record(ScenarioLoader().load(name, std::vector<std::string>{"events=[]", setting}));
  for (int sector = 1; sector <= 8; ++sector) {
    INFO(name << ", sector " << sector);
    CHECK(std::ranges::min(run.series.at(fmt::format("diagnosis.sector_{}", sector))) > 0.5);
  }
}

}  // namespace
}  // namespace fuseloop::test
