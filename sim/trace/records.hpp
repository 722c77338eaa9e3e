// The one stream that a run produces. Metrics, expectations, the digest and the files all read it,
// and nothing that reads it can change the run.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "fusion/core/camera.hpp"
#include "fusion/core/diagnosis.hpp"
#include "fusion/core/signals.hpp"

namespace fuseloop {

/// Every signal at one instant.
struct Frame {
  Time time{};
  std::span<const double> values;  ///< In the order given to Recorder::begin.
};

/// Something that happened at one instant.
struct Mark {
  using Kind = EventKind;

  Time time{};
  Kind kind{};
  std::string detail;

  bool is_collision() const { return kind == Kind::collision || kind == Kind::collision_moving; }
  /// As in "collision with crate".
  std::string text() const;
};

std::string_view name_of(Mark::Kind kind);
std::optional<Mark::Kind> mark_kind_named(std::string_view name);

class Recorder : public LocalizationListener {
 public:
  /// Only the signals' names, units and docs are for the recorder.
  virtual void begin(std::span<const Signal> /*signals*/) {}
  /// Only if the robot has a landmark sensor.
  virtual void record_landmarks(std::span<const Vec2> /*landmarks*/) {}
  virtual void record_frame(const Frame& /*frame*/) {}
  virtual void record_mark(const Mark& /*mark*/) {}
  // Each reading, as it reaches the agent. An image never changes, and may be kept.
  virtual void record_odometry(const OdometryReading& /*reading*/) {}
  virtual void record_ranges(const RangeScan& /*scan*/) {}
  virtual void record_scan(const LandmarkScan& /*scan*/) {}
  virtual void record_image(const CameraFrame& /*frame*/) {}

  /// The scenario has asked for a snapshot. Its grids follow.
  virtual void record_snapshot(Time /*time*/) {}
  virtual void record_grid(Time /*time*/, const Grid& /*grid*/) {}
};

/// Where in a frame the signal of this name is.
std::optional<std::size_t> find_signal(std::span<const Signal> signals, std::string_view name);

}  // namespace fuseloop
