// The two sides that a player is wired to: where its runs come from, and where its pictures go.
#pragma once

#include "render/scene/canvas.hpp"
#include "sim/trace/run_source.hpp"

namespace fuseloop {

struct Notice {
  std::string text;
  bool is_error = false;
};

/// Whatever fails here keeps the last good run, and says why in the notice.
class Session {
 public:
  virtual ~Session() = default;

  /// Another one after each change of scenario or seed.
  virtual std::shared_ptr<RunSource> source() const = 0;
  virtual const Notice& notice() const = 0;
  virtual void reload_if_edited() = 0;
  virtual void shift_seed(int by) = 0;

  /// Whether the keyboard gives the desired command. The rest is only for a session that it does.
  virtual bool is_driven() const = 0;
  virtual void steer(Command desired) = 0;
  virtual void forget_drive() = 0;
  virtual void save_drive() = 0;
};

class Player;

class Display {
 public:
  virtual ~Display() = default;

  /// Shows the player in a window until either is closed. Returns the number of frames.
  virtual std::int64_t watch(Player& player, Vec2 size) = 0;
  /// Needs no window.
  virtual Raster shoot(const Canvas& canvas) = 0;
};

/// The smallest window in which nothing overlaps.
inline constexpr Vec2 kSmallestWindow{1024, 640};

}  // namespace fuseloop
