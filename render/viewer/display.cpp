#include "render/viewer/display.hpp"

#include <cstring>

#include "render/player/player.hpp"
#include "render/viewer/painter.hpp"
#include "render/viewer/x_server.hpp"

namespace fuseloop {
namespace {

constexpr unsigned kFrameRate = 60;
/// What each frame may spend on simulation.
constexpr Time kSimulationBudget = std::chrono::milliseconds(8);
/// After a stall the run goes on from where it was.
constexpr Time kLongestFrame = std::chrono::milliseconds(200);

/// A window that is too small shows a larger canvas, shrunk by this much.
double shrinkage(const sf::Window& window) {
  return std::max({1.0, kSmallestWindow.x / std::max(window.getSize().x, 1U),
                   kSmallestWindow.y / std::max(window.getSize().y, 1U)});
}

Vec2 on_canvas(const sf::Window& window, auto x, auto y) {
  return shrinkage(window) * Vec2{static_cast<double>(x), static_cast<double>(y)};
}

void pass_key(const sf::Event& event, Player& player) {
  static const std::map<sf::Keyboard::Key, Player::Key> keys{
      {sf::Keyboard::Left, Player::Key::left},    {sf::Keyboard::Right, Player::Key::right},
      {sf::Keyboard::Up, Player::Key::up},        {sf::Keyboard::Down, Player::Key::down},
      {sf::Keyboard::Home, Player::Key::home},    {sf::Keyboard::End, Player::Key::end},
      {sf::Keyboard::Escape, Player::Key::escape}};
  if (const auto key = keys.find(event.key.code); key != keys.end()) {
    std::invoke(event.type == sf::Event::KeyPressed ? &Player::press : &Player::release, player,
                key->second);
  }
}

void pass_event(const sf::Event& event, const sf::Window& window, Player& player) {
  switch (event.type) {
    case sf::Event::Closed:
      player.type('q');
      break;
    case sf::Event::TextEntered:
      player.type(event.text.unicode < 128 ? static_cast<char>(event.text.unicode) : '\0');
      break;
    case sf::Event::KeyPressed:
    case sf::Event::KeyReleased:
      pass_key(event, player);
      break;
    case sf::Event::LostFocus:
      player.release_all();
      break;
    case sf::Event::MouseButtonPressed:
      player.grab(on_canvas(window, event.mouseButton.x, event.mouseButton.y));
      break;
    case sf::Event::MouseMoved:
      player.drag(on_canvas(window, event.mouseMove.x, event.mouseMove.y));
      break;
    case sf::Event::MouseButtonReleased:
      player.drop();
      break;
    case sf::Event::MouseWheelScrolled:
      player.zoom(on_canvas(window, event.mouseWheelScroll.x, event.mouseWheelScroll.y),
                  static_cast<double>(event.mouseWheelScroll.delta));
      break;
    default:
      break;
  }
}

class SfmlDisplay final : public Display {
 public:
  explicit SfmlDisplay(const std::filesystem::path& fonts) : painter_(fonts) {}

  std::int64_t watch(Player& player, Vec2 size) override {
    const sf::Vector2u pixels(to_sfml(size));
    sf::RenderWindow window({pixels.x, pixels.y}, "fuseloop");
    window.setFramerateLimit(kFrameRate);
    std::string title;
    std::int64_t frames = 0;
    for (auto last = std::chrono::steady_clock::now(); !player.is_closed(); ++frames) {
      for (sf::Event event{}; window.pollEvent(event);) {
        pass_event(event, window, player);
      }
      const auto now = std::chrono::steady_clock::now();
      player.play(std::min<Time>(now - std::exchange(last, now), kLongestFrame),
                  now + kSimulationBudget);
      player.idle(now + kSimulationBudget);
      painter_.paint(player.draw(on_canvas(window, window.getSize().x, window.getSize().y)),
                     window);
      window.display();
      if (std::exchange(title, player.title()) != player.title()) {
        window.setTitle(sf::String::fromUtf8(title.begin(), title.end()));
      }
    }
    return frames;
  }

  Raster shoot(const Canvas& canvas) override {
    const sf::Vector2u size(to_sfml(canvas.size));
    if (film_.getSize() != size && !film_.create(size.x, size.y)) {
      throw std::runtime_error("the display cannot make a picture of that size");
    }
    painter_.paint(canvas, film_);
    film_.display();
    const sf::Image image = film_.getTexture().copyToImage();
    Raster raster{static_cast<int>(size.x), static_cast<int>(size.y),
                  std::vector<Ink>(std::size_t{size.x} * size.y)};
    std::memcpy(&raster.pixels.front().red, image.getPixelsPtr(),
                std::span(raster.pixels).size_bytes());
    return raster;
  }

 private:
  Painter painter_;
  sf::RenderTexture film_;
};

}  // namespace

std::unique_ptr<Display> open_display(const std::filesystem::path& fonts) {
  if (!has_usable_x_server()) {
    throw std::runtime_error("there is no usable display");
  }
  sf::err().rdbuf(nullptr);  // It would complain of every server that has no vertical sync.
  return std::make_unique<SfmlDisplay>(fonts);
}

}  // namespace fuseloop
