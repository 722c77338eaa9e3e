#include "fusion/tracking/box_filter.hpp"

#include "tests/support/catch.hpp"

namespace fuseloop::test {
namespace {

constexpr Vec2 kBoard{1, 1.25};

/// The whole pixels that a board covers, from its place in the camera's frame.
Patch patch_at(Vec2 place) {
  const CameraSpec camera;
  const double scale = camera.focal_length() / place.x;
  const auto pixel = [&](double middle, double offset) {
    return static_cast<int>(middle - scale * offset);
  };
  return {.box = {pixel(81, place.y + kBoard.x / 2), pixel(61, kBoard.y - camera.height),
                  pixel(80, place.y - kBoard.x / 2), pixel(60, -camera.height)}};
}

TEST_CASE(
    "the box filter follows a moving board from a turning camera, and coasts when it is hidden") {
  BoxFilter filter({}, kBoard, 0.7);
  CHECK(filter.error() == 1);
  const auto board = [](int frame) { return Vec2{8, -2 + 0.1 * frame}; };
  const auto camera = [](int frame) { return Transform(Pose{{0.05 * frame, 0}, frame % 2 * 0.1}); };
  filter.predict(0, camera(0));
  filter.start(patch_at(board(0)));
  int frame = 1;
  for (; frame <= 25; ++frame) {
    filter.predict(0.1, camera(frame));
    const Patch patch = patch_at(camera(frame).to_local(board(frame)));
    CHECK(filter.admits(patch));
    filter.correct(patch);
    CHECK(filter.error() < 0.06);
  }
  CHECK(norm(filter.position() - board(25)) < 0.25);
  CHECK_FALSE(filter.admits(patch_at({7, -3})));

  for (; frame <= 32; ++frame) {
    const double before = filter.error();
    filter.predict(0.1, camera(25));
    CHECK((frame == 26 || filter.error() > before));
  }
  CHECK(filter.position().y == near(board(32).y, 0.2));
  filter.predict(3, camera(25));
  CHECK(filter.error() == 1);
}

TEST_CASE("an occluder's edge does not move the box filter") {
  BoxFilter filter({}, kBoard, 0.7);
  Patch patch = patch_at({6, 0});
  filter.start(patch);
  patch.too_narrow = true;
  patch.box.left += 12;
  for (int frame = 0; frame < 20; ++frame) {
    filter.predict(0.1, {});
    filter.correct(patch);
  }
  CHECK(filter.position().y == near(0, 0.05));
}

}  // namespace
}  // namespace fuseloop::test
