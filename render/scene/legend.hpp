// The keys to plots and maps.
#pragma once

#include <span>

#include "render/scene/canvas.hpp"

namespace fuseloop {

struct LegendEntry {
  enum class Symbol : std::uint8_t { line, patch, dot, ring, cross };

  std::string_view text;
  Pen pen;
  Symbol symbol = Symbol::line;
};

void draw_symbol(Canvas& canvas, Vec2 at, const LegendEntry& entry);
double legend_height(std::span<const LegendEntry> entries, double width);
void draw_legend(Canvas& canvas, const Box& box, std::span<const LegendEntry> entries);
/// The key to palette::heat, in one line.
void draw_heat_key(Canvas& canvas, Box box, std::string_view low, std::string_view high);

}  // namespace fuseloop
