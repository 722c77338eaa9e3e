// The match, from real pixels. The camera is at the origin and looks along x.
#include "fusion/tracking/colour_model.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/runs.hpp"

namespace fuseloop::test {
namespace {

Recording look(const std::vector<std::string>& overrides) {
  return record(R"(
duration = 0.5
robot.start = [-1.55, 0, 0]
sensors.camera = {}
obstacles.poster = { type = "poster", at = [5, 0] }
briefing.target = "poster"
tracking = { first_match = 0.1, first_size = 3 }
belief.rule = "dempster")",
                overrides);
}

double match(const std::vector<std::string>& overrides = {}) {
  return look(overrides).last("belief.current");
}

TEST_CASE("histogram intersection gives the reference value") {
  CHECK(histogram_intersection(std::array{4.0, 3.0, 2.0, 1.0}, std::array{2.0, 5.0, 0.0, 3.0}) ==
        near(0.6));
}

TEST_CASE("the box is where the poster is, anywhere in the image") {
  const double left = GENERATE(-2.0, 0.0, 1.5);
  const Recording run = look({fmt::format("obstacles.poster.at=[5, {}]", left)});
  const double scale = CameraSpec{}.focal_length() / 5;
  CHECK(run.last("tracking.left") == near(80 - scale * (left + 0.6), 1.5));
  CHECK(run.last("tracking.right") == near(80 - scale * (left - 0.6), 1.5));
  CHECK(run.last("tracking.top") == near(60 - scale * 0.9, 1.5));
  CHECK(run.last("tracking.bottom") == near(60 + scale * 0.6, 1.5));
}

TEST_CASE("a target half hidden has about half the match") {
  const std::string screen =
      GENERATE("points=[[4, 0], [4, 2]]", "points=[[4, -2], [4, 2]], height=0.72",
               "points=[[4, -0.24], [4, 0.24]]");
  CHECK(match({"obstacles.screen={type='wall', " + screen + "}"}) / match() == near(0.5, 0.08));
}

TEST_CASE("the match falls with distance, and with each colour that differs") {
  CHECK(match() > 0.88);
  CHECK(match({"obstacles.poster.at=[20, 0]"}) < match() - 0.1);
  CHECK(match({"obstacles.poster.hidden=true"}) == 0);
  CHECK(match({"obstacles.poster.hidden=true",
               "obstacles.other={type='poster', at=[5, 0], colours=[[240, 200, 30], [210, 40, 40], "
               "[0, 160, 0]]}"}) /
            match() ==
        near(2.0 / 3, 0.05));
}

TEST_CASE("the match does not depend on the poster's colours, pattern or light") {
  const std::string poster =
      GENERATE("colours=[[128, 0, 128], [0, 127, 129], [255, 128, 0]]",
               "colours=[[255, 255, 255], [0, 0, 0], [200, 0, 0]]", "colours=[[40, 180, 70]]",
               "colours=[[104, 104, 100], [255, 0, 255], [0, 255, 255]]",
               "colours=[[255, 0, 0], [0, 255, 0], [0, 0, 255], [255, 255, 0]], cells=[4, 1]");
  CHECK(match({"obstacles.poster={" + poster + "}"}) > 0.85);
  for (const int side : {-1, 1}) {
    CHECK(match({"obstacles.poster={" + poster + "}", "obstacles.poster.heading='90 deg'",
                 fmt::format("obstacles.poster.at=[0, {}]", 5 * side),
                 fmt::format("robot.start=[0, {}, '{} deg']", -1.55 * side, 90 * side)}) > 0.85);
  }
}

TEST_CASE("the target is still tracked when it fills the view") {
  const double left = GENERATE(0.0, 0.25);
  const Recording run =
      look({"duration=4.6", "task={type='drive', speed=1.2}", "avoidance.type=none",
            "belief.rule=adaptive", fmt::format("obstacles.poster.at=[5, {}]", left)});
  CHECK(run.last("tracking.right") - run.last("tracking.left") == 160);
  CHECK(run.last("tracking.bottom") - run.last("tracking.top") == 120);
  CHECK(std::ranges::min(run.series.at("belief.current")) > 0.8);
  CHECK(run.metric("give_ups") == 0);
}

}  // namespace
}  // namespace fuseloop::test
