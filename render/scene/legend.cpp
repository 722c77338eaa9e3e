#include "render/scene/legend.hpp"

#include "render/scene/palette.hpp"

namespace fuseloop {
namespace {

constexpr double kLegendLine = 18;
constexpr double kSymbolRoom = 23;

/// Calls visit(entry, offset) for each, and returns the height of all.
double flow(std::span<const LegendEntry> entries, double width, const auto& visit) {
  Vec2 offset;
  for (const LegendEntry& entry : entries) {
    const double needed = kSymbolRoom + text_width(entry.text, palette::kSmall);
    if (offset.x > 0 && offset.x + needed > width) {
      offset = {0, offset.y + kLegendLine};
    }
    visit(entry, offset);
    offset.x += needed + 12;
  }
  return entries.empty() ? 0 : offset.y + kLegendLine;
}

}  // namespace

void draw_symbol(Canvas& canvas, Vec2 at, const LegendEntry& entry) {
  switch (entry.symbol) {
    case LegendEntry::Symbol::line:
      canvas.line({at - Vec2{8, 0}, at + Vec2{8, 0}}, entry.pen);
      break;
    case LegendEntry::Symbol::patch:
      canvas.fill(Box{at - Vec2{7, 5}, at + Vec2{7, 5}}, entry.pen.ink);
      break;
    case LegendEntry::Symbol::dot:
      canvas.dot(at, entry.pen.width, entry.pen.ink);
      break;
    case LegendEntry::Symbol::ring:
      canvas.outline(circle(at, 5), entry.pen);
      break;
    case LegendEntry::Symbol::cross:
      canvas.cross(at, 3.5, entry.pen);
      break;
  }
}

double legend_height(std::span<const LegendEntry> entries, double width) {
  return flow(entries, width, [](const LegendEntry&, Vec2) {});
}

void draw_legend(Canvas& canvas, const Box& box, std::span<const LegendEntry> entries) {
  flow(entries, box.size().x, [&](const LegendEntry& entry, Vec2 offset) {
    const Vec2 start = box.low + offset + Vec2{0, kLegendLine / 2};
    draw_symbol(canvas, start + Vec2{10, 0}, entry);
    canvas.text(start + Vec2{kSymbolRoom, 0}, entry.text, palette::kSmall,
                box.size().x - kSymbolRoom);
  });
}

void draw_heat_key(Canvas& canvas, Box box, std::string_view low, std::string_view high) {
  using palette::kSmall;
  const double level = box.centre().y;
  canvas.text({box.low.x, level}, low, kSmall);
  cut_left(box, text_width(low, kSmall) + 5);
  Raster ramp{32, 1, {}, false};
  for (int step = 0; step < ramp.width; ++step) {
    ramp.pixels.push_back(palette::heat(step / (ramp.width - 1.0)));
  }
  const Box bar{{box.low.x, level - 4}, {box.low.x + 56, level + 4}};
  canvas.picture(std::move(ramp), bar);
  canvas.frame(bar, {palette::kRule});
  canvas.text({bar.high.x + 5, level}, high, kSmall);
}

}  // namespace fuseloop
