#include "render/viewer/painter.hpp"

namespace fuseloop {
namespace {

/// Beyond this a raster is a map, which is mostly shown shrunk.
constexpr int kLargeRaster = 1500;

void load_font(sf::Font& font, const std::filesystem::path& file) {
  if (!font.loadFromFile(file)) {
    throw std::runtime_error(file.string() + ": the viewer cannot read its font");
  }
}

}  // namespace

Painter::Painter(const std::filesystem::path& fonts) {
  load_font(regular_, fonts / "LiberationSans-Regular.ttf");
  load_font(bold_, fonts / "LiberationSans-Bold.ttf");
}

void Painter::paint(const Canvas& canvas, sf::RenderTarget& target) {
  target_ = &target;
  size_ = canvas.size;
  load_textures(canvas);
  target.clear(sf::Color::White);
  draw(Canvas::Clip{canvas.bounds()});
  for (const Canvas::Item& item : canvas.items) {
    std::visit([this](const auto& thing) { draw(thing); }, item);
  }
  flush();
}

// All at once, since each upload waits for the drawing before it.
void Painter::load_textures(const Canvas& canvas) {
  std::erase_if(textures_, [](const auto& entry) { return entry.first.use_count() == 1; });
  for (const Canvas::Item& item : canvas.items) {
    const auto* picture = std::get_if<Canvas::Picture>(&item);
    if (picture == nullptr || textures_.contains(picture->raster)) {
      continue;
    }
    const auto& [width, height, pixels, smooth] = *picture->raster;
    sf::Texture& texture = textures_[picture->raster];
    texture.create(static_cast<unsigned>(width), static_cast<unsigned>(height));
    texture.update(&pixels.front().red);
    texture.setSmooth(smooth);
    if (std::max(width, height) > kLargeRaster) {
      texture.generateMipmap();
    }
  }
}

void Painter::flush() {
  target_->draw(mesh_.triangles.data(), mesh_.triangles.size(), sf::Triangles);
  mesh_.triangles.clear();
}

void Painter::draw(const Canvas::Label& label) {
  flush();
  const auto& [ink, size, align, bold] = label.font;
  sf::Text text(sf::String::fromUtf8(label.text.begin(), label.text.end()), bold ? bold_ : regular_,
                static_cast<unsigned>(size));
  const auto width = static_cast<double>(text.getLocalBounds().width);
  // On whole pixels, letters stay crisp.
  text.setPosition(to_sfml(Vec2{std::round(label.at.x - width * static_cast<int>(align) / 2),
                                std::round(label.at.y - 0.65 * size)}));
  text.setFillColor(to_sfml(ink));
  target_->draw(text);
}

void Painter::draw(const Canvas::Picture& picture) {
  flush();
  const sf::Texture& texture = textures_.at(picture.raster);
  const sf::Vector2f size(texture.getSize());
  const auto vertex = [&](Vec2 offset, sf::Vector2f texel) {
    return sf::Vertex(to_sfml(picture.corner + offset), texel);
  };
  const std::array corners{vertex({}, {}), vertex(picture.across, {size.x, 0}),
                           vertex(picture.across + picture.down, size),
                           vertex(picture.down, {0, size.y})};
  target_->draw(corners.data(), corners.size(), sf::TriangleFan, &texture);
}

void Painter::draw(const Canvas::Clip& clip) {
  flush();
  mesh_.visible = clip.box;
  const sf::FloatRect box(to_sfml(clip.box.low), to_sfml(clip.box.size()));
  const sf::Vector2f whole = to_sfml(size_);
  sf::View view(box);
  view.setViewport(
      {box.left / whole.x, box.top / whole.y, box.width / whole.x, box.height / whole.y});
  target_->setView(view);
}

}  // namespace fuseloop
