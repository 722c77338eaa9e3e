#include "render/player/dashboard.hpp"
#include "render/scene/palette.hpp"

namespace fuseloop {

void draw_help(Canvas& canvas, const Layers& layers, bool is_driven) {
  using Line = std::pair<std::string, std::string>;
  std::vector<Line> keys{{"Space", "pause"},
                         {",  .", "one cycle back, or on"},
                         {"-  +", "slower, or faster"},
                         {"Home  End", "to the start, or the end"},
                         {"R", "restart"},
                         {"N  P", "next seed, or previous"},
                         {"Drag, wheel", "pan or scrub, and zoom"},
                         {"F", "follow the robot"},
                         {"0", "show everything"},
                         {"Q  Esc", "quit"}};
  keys.insert(keys.begin(), is_driven ? Line{"Arrows, S", "drive, and save the drive"}
                                      : Line{"Left  Right", "5 s back, or on"});
  std::vector<Line> toggles;
  for (const std::string_view name : kLayerNames) {
    const bool is_on = layers.has(static_cast<Layer>(toggles.size()));
    toggles.emplace_back(std::to_string(toggles.size() + 1),
                         std::string(name) + (is_on ? "" : " (off)"));
  }

  const Vec2 half{290, 160};
  const Box card{canvas.bounds().centre() - half, canvas.bounds().centre() + half};
  canvas.fill(canvas.bounds(), palette::kText.faded(0.35));
  canvas.fill(card, palette::kWhite);
  const auto column = [&](double left, double indent, const std::vector<Line>& lines) {
    Vec2 at = card.low + Vec2{left, 30};
    for (const auto& [key, meaning] : lines) {
      canvas.text(at, key, palette::kHeading);
      canvas.text(at + Vec2{indent, 0}, meaning, {palette::kText, 13});
      at.y += 22;
    }
  };
  column(28, 110, keys);
  column(380, 24, toggles);
  canvas.text({card.low.x + 28, card.high.y - 26},
              "Save the scenario's file to reload it. The posterior is drawn only while paused.",
              palette::kBody.in(palette::kMuted));
}

}  // namespace fuseloop
