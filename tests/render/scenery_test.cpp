#include "render/scene/world_view.hpp"
#include "sim/playback/playback.hpp"
#include "sim/run/simulation.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/runs.hpp"

namespace fuseloop::test {
namespace {

Scenario starter_with(const std::string& setting) {
  return ScenarioLoader().load(
      "starter", std::vector<std::string>{"duration=0.1", "world.size=[300,300]", setting});
}

Canvas picture_of(const History& history, const Box& area) {
  const Scenery scenery(history);
  Canvas canvas({400, 400});
  WorldView{history, scenery, history.samples().back()}.draw(canvas,
                                                             Lens::showing(area, canvas.bounds()));
  return canvas;
}

bool is_picture(const Canvas::Item& item) { return std::holds_alternative<Canvas::Picture>(item); }

/// Whether the picture's raster has ink at a place on the canvas.
bool is_inked(const Canvas::Picture& picture, Vec2 place) {
  const Raster& raster = *picture.raster;
  const Vec2 offset = place - picture.corner;
  const int cell = static_cast<int>(offset.y / picture.down.y * raster.height) * raster.width +
                   static_cast<int>(offset.x / picture.across.x * raster.width);
  return raster.pixels.at(static_cast<std::size_t>(cell)).alpha > 0;
}

TEST_CASE("a crowd of solids is one raster from afar, and single shapes from nearby") {
  const std::string shape = GENERATE("size=[0.01,0.01]", "size=[9,9]", "radius=0.01", "radius=5");
  Playback playback(starter_with(
      "obstacles.many={type='scatter', count=20000, area=[100,100,200,200], " + shape + "}"));
  playback.finish();
  const History& history = playback.history();

  const Box whole{{0, 0}, {300, 300}};
  const Canvas far = picture_of(history, whole);
  CHECK(far.items.size() < 100);
  REQUIRE(std::ranges::count_if(far.items, is_picture) == 1);
  const auto& picture = std::get<Canvas::Picture>(*std::ranges::find_if(far.items, is_picture));
  const Lens lens = Lens::showing(whole, far.bounds());
  CHECK(std::ranges::all_of(history.scene.solids, [&](const SolidOutline& solid) {
    const Vec2 corner = history.scene.edges_of(solid).front().from;
    return !Box{{90, 90}, {210, 210}}.contains(corner) || is_inked(picture, lens(corner));
  }));
  CHECK_FALSE(is_inked(picture, lens(Vec2{80, 150})));

  const Canvas close = picture_of(history, {{145, 145}, {155, 155}});
  CHECK(std::ranges::none_of(close.items, is_picture));
  CHECK(close.items.size() > 200);
}

TEST_CASE("a picture has no more landmarks than it has room for") {
  Playback playback(starter_with("seed=1"));
  playback.finish();
  History history = playback.history();
  for (int index = 0; index < 100'000; ++index) {
    history.scene.landmarks.push_back({100 + index / 1000.0, 100});
  }
  const std::size_t items = picture_of(history, {{0, 0}, {400, 400}}).items.size();
  history.scene.landmarks.clear();
  CHECK(items - picture_of(history, {{0, 0}, {400, 400}}).items.size() == 25);
}

TEST_CASE("a stencil's discs and lines cover the cells that they should") {
  const auto inked = [](const Stencil& stencil) {
    return std::ranges::count(stencil.print({}).raster->pixels, Ink{});
  };
  Stencil discs({{0, 0}, {100, 100}}, 100);
  discs.add_disc({0, 50}, 30);
  discs.add_disc({0, 50}, 20);
  CHECK(static_cast<double>(inked(discs)) == near(kPi * 30 * 30 / 2, 10));

  Stencil lines({{0, 0}, {100, 100}}, 100);
  lines.add_line({{-1e6, 10.5}, {1e6, 10.5}});
  lines.add_line({{20.5, 1e6}, {20.5, 50.5}});
  lines.add_line({{-5, -0.5}, {500, -0.5}});
  CHECK(inked(lines) == 150);
}

TEST_CASE("simulations of one seed share a scatter, and those of another do not") {
  const Scenario scenario = starter_with("obstacles.a={type='scatter', count=9, radius=1}");
  const Simulation first(scenario, 1);
  const auto& tree = first.world().bodies().front().tree;
  CHECK(Simulation(scenario, 1).world().bodies().front().tree == tree);
  CHECK(Simulation(scenario, 2).world().bodies().front().tree->bounds() != tree->bounds());
}

}  // namespace
}  // namespace fuseloop::test
