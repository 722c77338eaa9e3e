// The whole of the viewer's window, as a canvas.
#pragma once

#include "render/player/session.hpp"
#include "render/scene/world_view.hpp"

namespace fuseloop {

struct Dashboard {
  /// Where the mouse has something to do.
  struct Layout {
    Box map;
    Box track;
  };

  WorldView world;
  /// The last one reached. Unless the world has it too, it is out of date.
  const Moment& moment;
  Time length{};  ///< Of the timeline.
  std::string status;
  Notice notice;
  bool is_driven = false;
  bool shows_help = false;

  /// `aim` gives the lens for the map's box.
  Layout draw(Canvas& canvas, const std::function<Lens(const Box&)>& aim) const;
};

void draw_sidebar(Canvas& canvas, Box box, const History& history, const Moment& moment);
void draw_help(Canvas& canvas, const Layers& layers, bool is_driven);

}  // namespace fuseloop
