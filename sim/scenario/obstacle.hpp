// One [obstacles.NAME] table.
#pragma once

#include "sim/scenario/map_library.hpp"
#include "sim/scenario/scatter.hpp"
#include "sim/world/look.hpp"
#include "sim/world/timed_path.hpp"

namespace fuseloop {

struct Obstacle {
  struct Context {
    std::optional<Box> arena;
    double robot_reach = 0;
    MapLibrary& maps;
  };

  std::string name;
  std::string_view type;
  std::variant<Shapes, Scatter, LoadedMap> form;  ///< In the obstacle's own frame.
  TimedPath path;                                 ///< Where that frame is.
  bool hidden = false;
  Look look{};
  bool pushes = false;

  void describe(Fields& fields, const Context& context);
};

/// Declares the required or optional `key`, which names one of `obstacles`. These are in order of
/// name. Returns null if it names none.
const Obstacle* describe_obstacle_name(Fields& fields, std::string_view key, std::string_view doc,
                                       Presence presence, std::span<const Obstacle> obstacles);

}  // namespace fuseloop
