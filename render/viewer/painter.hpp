#pragma once

#include <filesystem>
#include <map>

#include <SFML/Graphics.hpp>

#include "render/viewer/mesh.hpp"

namespace fuseloop {

/// Draws canvases with SFML. It needs a display from its construction on.
class Painter {
 public:
  /// Throws std::runtime_error if the folder lacks a font.
  explicit Painter(const std::filesystem::path& fonts);

  void paint(const Canvas& canvas, sf::RenderTarget& target);

 private:
  void load_textures(const Canvas& canvas);
  void flush();
  void draw(const Canvas::Stroke& stroke) { mesh_.add(stroke); }
  void draw(const Canvas::Fill& fill) { mesh_.add(fill); }
  void draw(const Canvas::Label& label);
  void draw(const Canvas::Picture& picture);
  void draw(const Canvas::Clip& clip);

  sf::Font regular_;
  sf::Font bold_;
  std::map<std::shared_ptr<const Raster>, sf::Texture> textures_;
  Mesh mesh_;
  Vec2 size_;
  sf::RenderTarget* target_ = nullptr;
};

}  // namespace fuseloop
