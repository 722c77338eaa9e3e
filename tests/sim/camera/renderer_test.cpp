#include "sim/camera/renderer.hpp"

#include "tests/support/images.hpp"
#include "tests/support/runs.hpp"
#include "tests/support/targets.hpp"

namespace fuseloop::test {
namespace {

/// The naive twin: each pixel's own ray against every piece, in the world frame.
class RayTracer {
 public:
  RayTracer(const CameraSpec& spec, const World& world, const Pose& camera)
      : spec_(spec), world_(world), camera_(camera), lighting_{1, spec.max_range} {}

  Colour trace(int x, int y) {
    ray_ = rotate({1, (spec_.columns / 2.0 - x) / spec_.focal_length()}, camera_.axis);
    climb_ = (spec_.rows / 2.0 - y) / spec_.focal_length();
    nearest_ = spec_.max_range;
    colour_ = lighting_.seen(kGroundColour, 1, climb_ < 0 ? -spec_.height / climb_ : kInfinity);
    for (std::uint32_t index = 0; const Body& body : world_.bodies()) {
      const Transform placement = body.world_from_body(Time{});
      for (const Piece& piece : body.tree->shapes().pieces) {
        const Vec2 from = placement * piece.from - camera_.origin;
        const Look& look = world_.look_of({index, piece.solid});
        piece.is_disc() ? meet_disc(from, piece.radius, look)
                        : meet_edge(from, placement * piece.to - camera_.origin, look);
      }
      ++index;
    }
    return colour_;
  }

 private:
  void meet_disc(Vec2 centre, double radius, const Look& look) {
    const double abreast = dot(centre, ray_) / squared_norm(ray_);
    const double depth =
        abreast - std::sqrt(square(radius) - squared_norm(abreast * ray_ - centre)) / norm(ray_);
    meet(depth, 0, 1 / radius * (depth * ray_ - centre), look);
  }

  void meet_edge(Vec2 from, Vec2 to, const Look& look) {
    const double along = cross(from, ray_) / cross(ray_, to - from);
    const Vec2 normal = 1 / norm(to - from) * rotate(to - from, {0, 1});
    if (0 <= along && along < 1) {
      meet(dot(from + along * (to - from), camera_.axis), along,
           dot(normal, ray_) < 0 ? normal : -normal, look);
    }
  }

  void meet(double depth, double along, Vec2 normal, const Look& look) {
    const double down = 1 - (spec_.height + climb_ * depth) / look.height;
    if (0 < depth && depth < nearest_ && 0 <= down && down < 1) {
      nearest_ = depth;
      const Colour cell = look.colour_of(static_cast<int>(along * look.columns),
                                         static_cast<int>(down * look.rows));
      colour_ = lighting_.seen(cell, shade(dot(normal, kSun)), depth);
    }
  }

  CameraSpec spec_;
  const World& world_;
  Transform camera_;
  Lighting lighting_;
  Vec2 ray_;
  double climb_ = 0;
  double nearest_ = 0;
  Colour colour_{};
};

TEST_CASE("the renderer matches a ray tracer on every instruction set") {
  const Scenario scenario = scenario_from(R"(
world.size = [14, 12]
sensors.camera = { resolution = [41, 70], fov = "100 deg", max_range = 11 }
[obstacles]
low = { type = "scatter", count = 3, size = [1, 2], rotate = true, height = 0.4, colour = [20, 90, 200] }
tall = { type = "scatter", count = 4, radius = 0.6, height = 3.3, colour = [200, 90, 20] }
poster = { type = "poster", at = [7, 6], heading = 0.4, size = [4, 1.9], cells = [5, 4] })");
  const std::uint64_t seed = GENERATE(range(1U, 13U));
  const CameraSpec spec = scenario.robot.camera.value_or(CameraSpec{});
  const World world = scenario.world.make_world(seed, {});
  RandomStream random(seed, "camera");
  const Vec2 place{random.uniform(0, 14), random.uniform(0, 12)};
  const Pose pose{place, angle_of(Vec2{7, 6} - place) + random.uniform(-1, 1)};

  RayTracer tracer(spec, world, pose);
  Image expected(spec.columns + 1, spec.rows + 1);
  for (int x = 0; x <= spec.columns; ++x) {
    for (int y = 0; y <= spec.rows; ++y) {
      for (std::size_t channel = 0; const std::uint8_t level : tracer.trace(x, y)) {
        expected.channels[channel++].column(x)[y] = level;
      }
    }
  }
  Renderer renderer(spec);
  for_each_vector_target([&] {
    const Image& image = renderer.render(world, Transform(pose), Time{}, 1);
    for (std::size_t channel = 0; channel < 3; ++channel) {
      CHECK((levels_of(image.channels[channel]) == levels_of(expected.channels[channel])));
    }
  });
}

TEST_CASE("developing matches its naive twin on every instruction set") {
  const int height = GENERATE(16, 63, 64, 131);
  RandomStream random(1, "develop");
  const Plane corners = random_image(4, height + 1, random).channels[0];
  std::vector<std::int8_t> noise(400);
  std::ranges::generate(noise, [&] { return static_cast<std::int8_t>(random.uniform(-127, 127)); });
  const std::array<std::uint16_t, 3> starts{0, 77, 200};

  std::vector<int> expected;
  for (int x = 0; const int start : starts) {
    for (int y = 0; y < height; ++y) {
      const auto edge = [&](int at) {
        return (corners.column(at)[y] + corners.column(at)[y + 1] + 1) / 2;
      };
      expected.push_back(
          std::clamp((edge(x) + edge(x + 1) + 1) / 2 + *(noise.begin() + start + y), 0, 255));
    }
    ++x;
  }
  for_each_vector_target([&] {
    Plane pixels(3, height);
    develop(corners, noise, starts, pixels);
    CHECK(levels_of(pixels) == expected);
  });
}

}  // namespace
}  // namespace fuseloop::test
