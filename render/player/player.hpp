// All that the viewer does, without a window: input in, canvases out.
#pragma once

#include <set>
#include <utility>

#include "render/player/dashboard.hpp"

namespace fuseloop {

class Player {
 public:
  /// The keys that type no character.
  enum class Key : std::uint8_t { left, right, up, down, home, end, escape };

  explicit Player(Session& session);

  void type(char character);
  void press(Key key);
  void release(Key key);
  void release_all();
  void grab(Vec2 pixel);
  void drag(Vec2 pixel);
  void drop() { grip_ = Grip::none; }
  void zoom(Vec2 pixel, double notches);

  void seek(Time time);
  void set_paused(bool paused) { is_paused_ = paused; }
  /// Infinity is flat out.
  void set_speed(double speed) { speed_ = speed; }
  /// It closes when it has shown this time, or the end.
  void close_at(Time time) { closing_time_ = time; }

  /// Plays on for `elapsed` of wall time, and leaves a long seek unfinished at the deadline.
  void play(Time elapsed, RunSource::Deadline deadline);
  /// Spends what time is left on making later seeks short.
  void idle(RunSource::Deadline deadline);
  Canvas draw(Vec2 size);

  bool is_closed() const { return is_closed_; }
  /// As in "showcase, seed 1: 12.0 s, paused".
  std::string title() const;
  const Moment& moment() const;

 private:
  enum class Grip : std::uint8_t { none, map, track };

  void adopt_source();
  void run_on(Time elapsed, RunSource::Deadline deadline);
  void catch_up(RunSource::Deadline deadline);
  void step(int direction);
  void change_speed(int direction);
  void restart();
  void steer();
  Lens aim(const Box& screen);
  Time length() const;
  bool is_running() const { return !is_paused_ && grip_ != Grip::track && time_ < length(); }
  std::string status() const;

  Session& session_;
  std::shared_ptr<RunSource> source_;
  std::unique_ptr<Scenery> scenery_;

  Time time_{};
  const Moment* moment_ = nullptr;
  bool is_caught_up_ = true;
  double speed_ = 1;
  bool is_paused_ = false;
  std::optional<Time> closing_time_;
  bool is_closed_ = false;

  Layers layers_ = Layers::usual();
  bool shows_help_ = false;
  bool follows_ = false;
  bool shows_everything_ = true;
  Box extent_;
  Time extent_until_{};
  Lens lens_;
  Dashboard::Layout layout_;

  std::set<Key> held_;
  Grip grip_ = Grip::none;
  Vec2 gripped_place_;
};

}  // namespace fuseloop
