#include "sim/robot/foremost_pieces.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/runs.hpp"
#include "tests/support/sweeps.hpp"

namespace fuseloop::test {
namespace {

constexpr std::string_view kDriveAhead = R"(
duration = 6
avoidance.type = "none"
task.type = "drive"
)";

TEST_CASE("of a pile of discs only the nearest is kept, and it hides no other wall") {
  const Box footprint{{0, -0.5}, {2, 0.5}};
  std::vector<NearbyPiece> pieces;
  const auto add = [&](const Piece& piece) {
    pieces.push_back({0, piece, gap_between(footprint, piece)});
  };
  for (std::uint32_t solid = 0; solid < 10'000; ++solid) {
    const Vec2 centre{4 - solid * 1e-4, 0};
    add({centre, centre, 0.5, solid});
  }
  add({{5, -9}, {5, 9}, 0, 10'000});
  const std::vector<NearbyPiece> kept = foremost_pieces(pieces, footprint);
  REQUIRE(kept.size() == 2);
  CHECK(kept[0].piece.solid == 9'999);
  CHECK(kept[1].piece.solid == 10'000);
}

TEST_CASE("a pile of solids stops the car where one of them would") {
  const std::string shape = GENERATE("radius=1", "size=[2,2]");
  const auto drive_into = [&](int count) {
    return record(kDriveAhead,
                  {fmt::format("obstacles.a={{type='scatter', count={}, area=[6,0,6,0], {}}}",
                               count, shape)});
  };
  const Recording pile = drive_into(1000);
  CHECK(pile.last("truth.x") == near(drive_into(1).last("truth.x"), 0.01));
  CHECK(pile.metric("collisions") == 1000);
}

#ifndef FUSELOOP_SANITIZED
TEST_CASE("ten thousand discs in one place take little memory") {
  const ScratchFolder folder;
  const std::string file = folder.write("pile.toml", R"(format = 1
duration = 0.1
task.type = "hold"
obstacles.a = { type = "scatter", count = 10000, area = [6, 0, 6, 0], radius = 1 })");
  CHECK(run_program({"prlimit", "--as=200000000", FUSELOOP_PROGRAM, "run", file}).exit_code == 0);
}
#endif

}  // namespace
}  // namespace fuseloop::test
