// What components show of themselves. A signal is sampled at every control cycle and gets CSV
// columns and expectations for free. Grids and sketches are made only when somebody asks.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "fusion/core/geometry.hpp"
#include "fusion/core/time.hpp"

namespace fuseloop {

struct Signal {
  std::string name;  ///< "group.name"; each group becomes one CSV file.
  std::string_view unit;
  std::string_view doc;
  std::function<double()> read;  ///< kUndefined while it has no value.
};

struct Grid {
  struct Axis {
    std::string name;
    std::vector<double> ticks;
  };

  std::string name;
  Axis rows;
  Axis columns;
  std::vector<double> values;  ///< Row after row.
};

struct GridSource {
  std::function<std::vector<Grid>()> draw;
  bool is_slow = false;  ///< Too slow to be drawn in every cycle of a watched run.
};

/// Geometry that the robot has in mind. Components give it in the odom frame.
struct Sketch {
  /// Free space is polygons, a plan is a line, and the others are sets of points.
  enum class Kind : std::uint8_t { free_space, plan, suspects, movers };

  Kind kind{};
  std::vector<Vec2> points;
};

/// The functions may refer to their components, which must outlive this.
struct Signals {
  std::vector<Signal> scalars;
  std::vector<GridSource> grids;
  std::vector<std::function<std::vector<Sketch>(Time now)>> sketches;

  void add(std::string name, std::string_view unit, std::string_view doc,
           std::function<double()> read) {
    scalars.push_back({std::move(name), unit, doc, std::move(read)});
  }
};

}  // namespace fuseloop
