#include "render/scene/canvas.hpp"

namespace fuseloop {
namespace {

bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; }

/// In units of the font's size.
double advance_of(char byte) {
  if (continues_character(byte)) {
    return 0;
  }
  if (std::string_view(" .,:;'!()[]/fijltrI").find(byte) != std::string_view::npos) {
    return 0.3;
  }
  const bool is_wide = (byte >= 'A' && byte <= 'Z') || byte == 'm' || byte == 'w';
  return is_wide ? 0.76 : 0.56;
}

}  // namespace

void Canvas::line(const Points& points, Pen pen) {
  const auto is_gap = [](Vec2 point) { return !std::isfinite(point.x + point.y); };
  for (auto from = points.begin(); from != points.end();) {
    const auto to = std::find_if(from, points.end(), is_gap);
    if (to - from > 1) {
      items.emplace_back(Stroke{{from, to}, pen});
    }
    from = std::find_if_not(to, points.end(), is_gap);
  }
}

void Canvas::outline(Points corners, Pen pen) {
  corners.push_back(corners.front());
  line(corners, pen);
}

void Canvas::fill(Points corners, Ink ink) { items.emplace_back(Fill{std::move(corners), ink}); }
void Canvas::fill(const Box& box, Ink ink) { fill(corners_of(box), ink); }

void Canvas::frame(const Box& box, Pen pen) {
  Points corners = corners_of(box);
  for (Vec2& corner : corners) {
    corner = {crisp(corner.x), crisp(corner.y)};
  }
  outline(std::move(corners), pen);
}

void Canvas::dot(Vec2 centre, double radius, Ink ink) { fill(circle(centre, radius), ink); }

void Canvas::cross(Vec2 centre, double radius, Pen pen) {
  for (const Vec2 arm : {Vec2{radius, radius}, Vec2{radius, -radius}}) {
    line({centre - arm, centre + arm}, pen);
  }
}

void Canvas::arrow(Vec2 from, Vec2 to, Pen pen) {
  const Vec2 back = std::min(0.4, 7 / norm(to - from)) * (from - to);
  line({from, to}, pen);
  line({to + rotate(back, direction(0.5)), to, to + rotate(back, direction(-0.5))}, pen);
}

void Canvas::text(Vec2 at, std::string_view words, Font font, double room) {
  std::string shown;
  const bool fits = text_width(words, font) <= room;
  double width = font.size;
  for (const char byte : words) {
    width += text_width({&byte, 1}, font);
    if (!fits && width > room) {
      break;
    }
    shown += static_cast<unsigned char>(byte) < ' ' ? ' ' : byte;
  }
  items.emplace_back(Label{at, fits ? shown : shown + "…", font});
}

void Canvas::picture(Raster raster, const Box& box) {
  items.emplace_back(Picture{std::make_shared<const Raster>(std::move(raster)),
                             box.low,
                             {box.size().x, 0},
                             {0, box.size().y}});
}

Points circle(Vec2 centre, double radius) {
  const int sides = static_cast<int>(std::clamp(5 * std::sqrt(radius), 8.0, 96.0));
  Points points;
  for (int side = 0; side < sides; ++side) {
    points.push_back(centre + radius * direction(2 * kPi * side / sides));
  }
  return points;
}

Points corners_of(const Box& box) {
  const auto corners = box.corners();
  return {corners.begin(), corners.end()};
}

std::vector<Segment> edges_of(const Points& corners) {
  std::vector<Segment> edges;
  edges.reserve(corners.size());
  for (std::size_t index = 0; index < corners.size(); ++index) {
    edges.push_back({corners[index], corners[(index + 1) % corners.size()]});
  }
  return edges;
}

double text_width(std::string_view text, const Font& font) {
  double width = 0;
  for (const char byte : text) {
    width += advance_of(byte);
  }
  return width * font.size * (font.bold ? 1.09 : 1);
}

Box cut_top(Box& box, double height) {
  const Box strip{box.low, {box.high.x, box.low.y + height}};
  box.low.y += height;
  return strip;
}

Box cut_bottom(Box& box, double height) {
  box.high.y -= height;
  return {{box.low.x, box.high.y}, {box.high.x, box.high.y + height}};
}

Box cut_left(Box& box, double width) {
  const Box strip{box.low, {box.low.x + width, box.high.y}};
  box.low.x += width;
  return strip;
}

Box cut_right(Box& box, double width) {
  box.high.x -= width;
  return {{box.high.x, box.low.y}, {box.high.x + width, box.high.y}};
}

}  // namespace fuseloop
