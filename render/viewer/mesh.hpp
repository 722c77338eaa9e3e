// Lines and polygons as triangles. Their edges fade out over one pixel, which smooths them at a
// fraction of what multisampling costs a software renderer.
#pragma once

#include <utility>

#include <SFML/Graphics/Vertex.hpp>

#include "render/scene/canvas.hpp"

namespace fuseloop {

inline sf::Vector2f to_sfml(Vec2 point) {
  return {static_cast<float>(point.x), static_cast<float>(point.y)};
}
inline sf::Color to_sfml(Ink ink) { return {ink.red, ink.green, ink.blue, ink.alpha}; }

struct Mesh {
  void add(const Canvas::Stroke& stroke);
  void add(const Canvas::Fill& fill);

  Box visible;  ///< Lines outside it may be left out.
  std::vector<sf::Vertex> triangles;

 private:
  void add_quad(Segment first, Ink first_ink, Segment second, Ink second_ink);
  void add_segment(Segment segment, const Pen& pen);
  void add_concave(const Canvas::Fill& fill);
};

}  // namespace fuseloop
