#include "render/player/player.hpp"

#include <fmt/format.h>

namespace fuseloop {
namespace {

constexpr Time kTrailLife = std::chrono::seconds(120);
/// How much is played between two looks at the clock.
constexpr Time kStride = std::chrono::seconds(1);

}  // namespace

Player::Player(Session& session) : session_(session) { adopt_source(); }

void Player::adopt_source() {
  if (std::shared_ptr<RunSource> newest = session_.source(); newest != source_) {
    scenery_ = std::make_unique<Scenery>(newest->history());
    source_ = std::move(newest);
    moment_ = &source_->moment(Grids::quick);
    is_caught_up_ = false;
    extent_ = scenery_->extent();
    extent_until_ = source_->history().end();
  }
}

Time Player::length() const {
  const History& history = source_->history();
  return history.result ? history.end() : history.scene.duration;
}

const Moment& Player::moment() const { return *moment_; }

void Player::seek(Time time) {
  time_ = std::clamp(time, Time{}, length());
  is_caught_up_ = false;
}

void Player::play(Time elapsed, RunSource::Deadline deadline) {
  session_.reload_if_edited();
  adopt_source();
  if (is_caught_up_ && is_running()) {
    run_on(elapsed, deadline);
  } else {
    catch_up(deadline);
  }
  if (is_caught_up_) {
    const bool is_still = !is_running() && grip_ != Grip::track;
    moment_ =
        &source_->moment(layers_.has(Layer::posterior) && is_still ? Grids::all : Grids::quick);
  }
  // Nobody knows the future of a drive.
  if (!session_.is_driven()) {
    source_->complete(deadline);
  }
}

void Player::idle(RunSource::Deadline deadline) {
  if (!session_.is_driven()) {
    source_->prepare(deadline);
  }
}

// Time waits for the simulation, so a speed that the machine cannot keep is simply not kept.
void Player::run_on(Time elapsed, RunSource::Deadline deadline) {
  const Time wanted = std::isinf(speed_) ? length() : time_ + to_time(speed_ * to_seconds(elapsed));
  do {
    time_ = std::min(time_ + kStride, wanted);
    catch_up(RunSource::kNoDeadline);
  } while (time_ < std::min(wanted, length()) && !is_closed_ &&
           std::chrono::steady_clock::now() < deadline);
}

void Player::catch_up(RunSource::Deadline deadline) {
  time_ = std::min(time_, closing_time_.value_or(time_));
  is_caught_up_ = source_->reach(time_, deadline);
  time_ = std::min(time_, length());
  if (is_caught_up_ && closing_time_ && time_ >= std::min(*closing_time_, length())) {
    is_closed_ = true;
  }
}

Lens Player::aim(const Box& screen) {
  const History& history = source_->history();
  if (shows_everything_) {
    if (std::exchange(extent_until_, history.end()) != history.end()) {
      extent_ = scenery_->extent();
    }
    lens_ = Lens::showing(extent_, screen);
  }
  lens_.screen = screen;
  if (follows_) {
    lens_.centre = history.pose(history.at(time_), "truth").position;
  }
  return lens_;
}

Canvas Player::draw(Vec2 size) {
  const History& history = source_->history();
  const WorldView world{history,           *scenery_,
                        history.at(time_), is_caught_up_ ? moment_ : nullptr,
                        layers_,           time_ - kTrailLife};
  const Dashboard dashboard{
      world, *moment_, length(), status(), session_.notice(), session_.is_driven(), shows_help_};
  Canvas canvas(size);
  layout_ = dashboard.draw(canvas, [this](const Box& screen) { return aim(screen); });
  return canvas;
}

std::string Player::status() const {
  const std::string mode = session_.is_driven() ? "driving, " : "";
  if (is_caught_up_ && moment_->is_last) {
    return mode + std::string(name_of(moment_->so_far.outcome));
  }
  if (is_paused_) {
    return mode + (is_caught_up_ ? "paused" : "seeking");
  }
  return mode + (std::isinf(speed_) ? "flat out" : fmt::format("{:g}x", speed_));
}

std::string Player::title() const {
  const StaticScene& scene = source_->history().scene;
  return fmt::format("{}, seed {}: {:.1f} s, {}{}", scene.name, scene.seed, to_seconds(time_),
                     status(), session_.notice().is_error ? " (error)" : "");
}

}  // namespace fuseloop
