// The world from above: what is there, and what the robot makes of it.
#pragma once

#include <bitset>

#include "render/scene/legend.hpp"
#include "render/scene/scenery.hpp"
#include "sim/trace/run_source.hpp"

namespace fuseloop {

enum class Layer : std::uint8_t {
  rangers,
  free_space,
  plan,
  trails,
  ellipse,
  sightings,
  camera,
  posterior
};

inline constexpr std::array<std::string_view, 8> kLayerNames{
    "rangers", "free space", "plan", "trails", "ellipse", "sightings", "camera", "posterior"};

class Layers {
 public:
  Layers(std::initializer_list<Layer> layers) {
    std::ranges::for_each(layers, [&](Layer layer) { toggle(layer); });
  }

  /// All but the posterior, which is slow, and hides the rest.
  static Layers usual() {
    return {Layer::rangers, Layer::free_space, Layer::plan,  Layer::trails,
            Layer::ellipse, Layer::sightings,  Layer::camera};
  }

  bool has(Layer layer) const { return shown_.test(static_cast<std::size_t>(layer)); }
  void toggle(Layer layer) { shown_.flip(static_cast<std::size_t>(layer)); }

 private:
  std::bitset<kLayerNames.size()> shown_;
};

struct WorldView {
  const History& history;
  const Scenery& scenery;
  Sample sample;
  const Moment* moment = nullptr;  ///< Without one, the layers that need it are left out.
  Layers layers = Layers::usual();
  Time trails_from{};

  void draw(Canvas& canvas, const Lens& lens) const;
  /// For the layers that are on, and that this robot has.
  std::vector<LegendEntry> legend() const;
};

}  // namespace fuseloop
