// What components show of themselves. A signal is sampled at every control cycle and gets CSV
// columns and expectations for free. A metric is read at the end of the run. Grids and sketches are
// made only when somebody asks.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "fusion/core/geometry.hpp"
#include "fusion/core/metric.hpp"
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

struct SketchSource {
  std::vector<Sketch::Kind> kinds;  ///< All that it may draw, for the legend.
  std::function<std::vector<Sketch>(Time now)> draw;
};

struct MetricSource {
  Metric metric;
  std::function<double()> read;  ///< kUndefined while it has no value.
};

enum class EventKind : std::uint8_t {
  collision,
  collision_moving,
  goal,
  teleport,
  fault,
  obstacle,
  clutter,
  waypoint_missed,
  stuck,
  // From here on they come from the agent.
  give_up,
  no_way,
  sensor_health,
  note
};

constexpr bool comes_from_agent(EventKind kind) { return kind >= EventKind::give_up; }

/// An event happens in each cycle in which `level` has risen. That may be a count or a condition.
struct EventSource {
  EventKind kind{};
  std::string detail;
  std::function<double()> level;
};

/// The functions may refer to their components, which must outlive this.
struct Signals {
  std::vector<Signal> scalars;
  std::vector<MetricSource> metrics;
  std::vector<EventSource> events;
  std::vector<GridSource> grids;
  std::vector<SketchSource> sketches;

  void add(std::string name, std::string_view unit, std::string_view doc,
           std::function<double()> read) {
    scalars.push_back({std::move(name), unit, doc, std::move(read)});
  }
  /// `name` is "group.name", as a signal's is. That keeps it apart from the standard metrics.
  void add_metric(std::string name, std::string unit, std::string doc, std::function<double()> read,
                  Metric::Kind kind = Metric::Kind::real) {
    metrics.push_back(
        {{std::move(name), kind, std::move(unit), std::move(doc), {}}, std::move(read)});
  }
  void add_event(EventKind kind, std::string detail, std::function<double()> level) {
    events.push_back({kind, std::move(detail), std::move(level)});
  }
};

}  // namespace fuseloop
