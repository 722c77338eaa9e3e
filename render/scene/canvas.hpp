// A picture as a list of things to draw, in pixels from the top left. SVG and the window both
// draw from it, so each layer and plot is written once.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "fusion/core/geometry.hpp"

namespace fuseloop {

struct Ink {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;
  std::uint8_t alpha = 255;

  friend bool operator==(Ink, Ink) = default;

  constexpr Ink faded(double opacity) const {
    return {red, green, blue, static_cast<std::uint8_t>(alpha * opacity)};
  }
};

struct Pen {
  Ink ink;
  double width = 1;
  bool dashed = false;
};

/// The lengths of a dash and of the gap after it.
inline constexpr double kDash = 6;
inline constexpr double kDashGap = 4;

enum class Align : std::uint8_t { left, centre, right };

struct Font {
  Ink ink;
  double size = 12;
  Align align = Align::left;
  bool bold = false;

  constexpr Font aligned(Align to) const { return {ink, size, to, bold}; }
  constexpr Font in(Ink other) const { return {other, size, align, bold}; }
};

struct Raster {
  int width = 0;
  int height = 0;
  std::vector<Ink> pixels;  ///< Row after row.
  bool smooth = true;
};

using Points = std::vector<Vec2>;

struct Canvas {
  struct Stroke {
    Points points;
    Pen pen;
  };
  /// The polygon may be concave.
  struct Fill {
    Points points;
    Ink ink;
  };
  /// `at` is halfway up the capitals.
  struct Label {
    Vec2 at;
    std::string text;
    Font font;
  };
  /// The raster's rows run along `across`, and follow one another along `down`.
  struct Picture {
    std::shared_ptr<const Raster> raster;
    Vec2 corner;
    Vec2 across;
    Vec2 down;
  };
  /// Limits all that follows, until the next one.
  struct Clip {
    Box box;
  };
  using Item = std::variant<Stroke, Fill, Label, Picture, Clip>;

  explicit Canvas(Vec2 extent) : size(extent) {}

  Box bounds() const { return {{}, size}; }

  /// Points that are undefined break the line.
  void line(const Points& points, Pen pen);
  void outline(Points corners, Pen pen);
  void fill(Points corners, Ink ink);
  void fill(const Box& box, Ink ink);
  void frame(const Box& box, Pen pen);
  void dot(Vec2 centre, double radius, Ink ink);
  void cross(Vec2 centre, double radius, Pen pen);
  void arrow(Vec2 from, Vec2 to, Pen pen);
  /// Cuts the text short if it is wider than `room`.
  void text(Vec2 at, std::string_view words, Font font, double room = kInfinity);
  void picture(Raster raster, const Box& box);
  void clip(const Box& box) { items.emplace_back(Clip{box}); }
  void unclip() { clip(bounds()); }

  Vec2 size;
  std::vector<Item> items;
};

/// The middle of the pixel that holds `place`, where a thin line is crisp.
inline double crisp(double place) { return std::floor(place) + 0.5; }

Points circle(Vec2 centre, double radius);
Points corners_of(const Box& box);
std::vector<Segment> edges_of(const Points& corners);
/// An estimate, for Arial and its look-alikes.
double text_width(std::string_view text, const Font& font);

/// Each takes a strip off `box`, and returns it.
Box cut_top(Box& box, double height);
Box cut_bottom(Box& box, double height);
Box cut_left(Box& box, double width);
Box cut_right(Box& box, double width);

}  // namespace fuseloop
