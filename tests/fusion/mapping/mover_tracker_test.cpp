#include "fusion/mapping/mover_tracker.hpp"

#include "tests/support/catch.hpp"

namespace fuseloop::test {
namespace {

TEST_CASE("rangers that see all round keep a track wherever it passes between two sectors") {
  RangerSpec rangers;
  rangers.fov = 2 * kPi;
  rangers.sectors = 16;
  const double border = rangers.bearing(GENERATE(0, 4, 8));
  MoverTracker tracker(rangers, 2);
  for (int scan = 0; scan < 30; ++scan) {
    const Vec2 walker = rotate({3, 0.1 * scan - 1.05}, direction(border));
    const auto sector = static_cast<std::size_t>((angle_of(walker) + kPi) / rangers.sector_angle());
    RangeScan readings{to_time(0.1 * (scan + 1)), std::vector(rangers.sectors, rangers.max_range)};
    readings.ranges[sector] = norm(walker);
    std::vector<bool> intruding(rangers.sectors);
    intruding[sector] = scan == 0;
    tracker.observe(readings, Transform(), intruding);
    INFO("scan " << scan << " across the bearing " << border);
    REQUIRE(tracker.shows_mover(sector));
  }
}

}  // namespace
}  // namespace fuseloop::test
