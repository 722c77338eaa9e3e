#include "render/player/player.hpp"

namespace fuseloop {
namespace {

constexpr std::array kPlayingSpeeds{0.1, 0.25, 0.5, 1.0, 2.0, 5.0, 10.0, 30.0, 100.0, kInfinity};
constexpr Time kJump = std::chrono::seconds(5);
/// How many lengths of the car the map is high when it starts to follow.
constexpr double kFollowedLengths = 12;

}  // namespace

void Player::type(char character) {
  const auto letter = static_cast<char>(std::tolower(static_cast<unsigned char>(character)));
  switch (letter) {
    case ' ':
      is_paused_ = !is_paused_;
      break;
    case ',':
    case '.':
      step(letter == '.' ? 1 : -1);
      break;
    case '-':
    case '+':
    case '=':
      change_speed(letter == '-' ? -1 : 1);
      break;
    case 'n':
    case 'p':
      session_.shift_seed(letter == 'n' ? 1 : -1);
      restart();
      break;
    case 'r':
      restart();
      break;
    case 'f':
      follows_ = !follows_;
      if (std::exchange(shows_everything_, false)) {
        lens_.scale = std::max(lens_.scale, kSmallestWindow.y / kFollowedLengths /
                                                source_->history().scene.robot.car.length);
      }
      break;
    case '0':
      shows_everything_ = true;
      follows_ = false;
      break;
    case 'h':
    case '?':
      shows_help_ = !shows_help_;
      break;
    case 's':
      if (session_.is_driven()) {
        session_.save_drive();
      }
      break;
    case 'q':
      is_closed_ = true;
      break;
    default:
      if (letter >= '1' && letter < '1' + static_cast<int>(kLayerNames.size())) {
        layers_.toggle(static_cast<Layer>(letter - '1'));
      }
  }
}

void Player::press(Key key) {
  if (key == Key::escape) {
    is_closed_ = !std::exchange(shows_help_, false);
  } else if (key == Key::home || key == Key::end) {
    seek(key == Key::home ? Time{} : length());
  } else if (session_.is_driven()) {
    held_.insert(key);
    steer();
  } else if (key == Key::left || key == Key::right) {
    seek(time_ + (key == Key::left ? -kJump : kJump));
  }
}

void Player::release(Key key) {
  if (held_.erase(key) > 0) {
    steer();
  }
}

void Player::release_all() {
  while (!held_.empty()) {
    release(*held_.begin());
  }
}

void Player::steer() {
  const CarSpec& car = source_->history().scene.robot.car;
  const auto lever = [&](Key more, Key less) {
    return static_cast<double>(held_.count(more)) - static_cast<double>(held_.count(less));
  };
  session_.steer(
      {car.max_speed * lever(Key::up, Key::down), car.max_steering * lever(Key::left, Key::right)});
}

void Player::step(int direction) {
  is_paused_ = true;
  const double rate = source_->history().scene.robot.control_rate;
  const double cycle = std::floor(to_seconds(time_) * rate + 1e-3) + direction;
  // A little late, so that no rounding puts it before the cycle's frame.
  seek(to_time(cycle / rate) + std::chrono::microseconds(cycle > 0 ? 1 : 0));
}

void Player::change_speed(int direction) {
  const auto* next = direction > 0 ? std::ranges::upper_bound(kPlayingSpeeds, speed_)
                                   : std::ranges::lower_bound(kPlayingSpeeds, speed_);
  const std::ptrdiff_t index = next - kPlayingSpeeds.begin() + std::min(direction, 0);
  speed_ = kPlayingSpeeds[static_cast<std::size_t>(
      std::clamp<std::ptrdiff_t>(index, 0, std::ssize(kPlayingSpeeds) - 1))];
}

void Player::restart() {
  if (session_.is_driven()) {
    session_.forget_drive();
  }
  seek({});
}

void Player::grab(Vec2 pixel) {
  if (layout_.track.grown(16).contains(pixel)) {
    grip_ = Grip::track;
    drag(pixel);
  } else if (layout_.map.contains(pixel)) {
    grip_ = Grip::map;
    gripped_place_ = lens_.to_world(pixel);
  }
}

void Player::drag(Vec2 pixel) {
  if (grip_ == Grip::track) {
    const double share = (pixel.x - layout_.track.low.x) / layout_.track.size().x;
    seek(to_time(share * to_seconds(length())));
  } else if (grip_ == Grip::map) {
    shows_everything_ = follows_ = false;
    lens_.centre = lens_.centre + gripped_place_ - lens_.to_world(pixel);
  }
}

void Player::zoom(Vec2 pixel, double notches) {
  if (layout_.map.contains(pixel)) {
    const Vec2 under_pointer = lens_.to_world(pixel);
    shows_everything_ = false;
    lens_.scale = std::clamp(lens_.scale * std::pow(1.2, notches), 0.01, 2000.0);
    lens_.centre = lens_.centre + under_pointer - lens_.to_world(pixel);
  }
}

}  // namespace fuseloop
