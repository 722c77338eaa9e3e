#include "fusion/core/random.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/runs.hpp"

namespace fuseloop::test {
namespace {

/// Six people walk back and forth across the way, each at a pace and a slant of their own.
std::string crossing(std::uint64_t seed) {
  RandomStream random(seed, "crossing");
  std::string text = fmt::format(
      "seed = {}\nduration = 200\ntask = {{type = 'goal', at = [44, 0], tolerance = 2}}\n", seed);
  for (int person = 0; person < 6; ++person) {
    const Vec2 from{8 + 6 * person + random.uniform(-1, 1),
                    random.uniform(6, 10) * (random.chance(0.5) ? 1 : -1)};
    const Vec2 to{from.x + random.uniform(-2, 2), -from.y};
    const double start = random.uniform(0, 5);
    const double leg = norm(to - from) / random.uniform(0.6, 1.5);
    text += fmt::format(
        "obstacles.p{0} = {{type = 'disc', radius = 0.25, loop = true, path = "
        "[[{1}, {4}, {5}], [{2}, {6}, {7}], [{3}, {4}, {5}]]}}\n",
        person, start, start + leg, start + 2 * leg, from.x, from.y, to.x, to.y);
  }
  return text;
}

TEST_CASE("among crossing pedestrians, the car hits a tenth as many as without avoidance") {
  double careful = 0;
  double careful_in_all = 0;
  double blind = 0;
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    const Recording run = record(crossing(seed));
    CHECK(run.result.outcome == Outcome::goal_reached);
    careful += run.metric("collisions_moving");
    careful_in_all += run.metric("collisions");
    blind += record(crossing(seed), {"avoidance.type=none"}).metric("collisions_moving");
  }
  CHECK(blind > 50);
  CHECK(careful <= blind / 10);
  CHECK(careful_in_all <= blind / 2);  // Standing in their way would be no gain.
}

TEST_CASE("a crate that is put down in space seen free is driven round") {
  const Recording run = record(R"(
obstacles.crate = { type = "box", at = [12, 0], size = [1, 1], hidden = true }
task = { type = "goal", at = [20, 0] }
events = [{ at = 5, do = "show", obstacle = "crate" }])");
  CHECK(run.metric("collisions") == 0);
  CHECK(run.result.outcome == Outcome::goal_reached);
}

}  // namespace
}  // namespace fuseloop::test
