// A run that can be looked at, at any moment and in any order.
#pragma once

#include "sim/trace/history.hpp"

namespace fuseloop {

/// What the robot had in mind at one instant: too much to keep for every one.
struct Moment {
  Sample sample;
  RunResult so_far;
  bool is_last = false;
  std::vector<Grid> grids;
  std::vector<Sketch> sketches;  ///< In the world, where the robot takes them to be.
  Diagnosis diagnosis;
  std::shared_ptr<const Image> image;

  /// Null if there is none of that name.
  const Grid* grid(std::string_view name) const {
    const auto found = std::ranges::find(grids, name, &Grid::name);
    return found == grids.end() ? nullptr : &*found;
  }
};

enum class Grids : std::uint8_t { quick, all };

class RunSource {
 public:
  using Deadline = std::chrono::steady_clock::time_point;
  static constexpr Deadline kNoDeadline = Deadline::max();

  virtual ~RunSource() = default;

  /// It has a first sample, and grows as the run is worked out.
  virtual const History& history() const = 0;
  /// Works towards `time`, or the end if that is earlier. Returns whether it has got there.
  virtual bool reach(Time time, Deadline deadline) = 0;
  /// The last moment that was reached.
  virtual const Moment& moment(Grids grids) = 0;
  /// Works on the history. Returns whether it is whole.
  virtual bool complete(Deadline deadline) = 0;
  /// Uses spare time to make later seeks short. Returns whether there is nothing left to do.
  virtual bool prepare(Deadline deadline) = 0;

  const Moment& moment_at(Time time, Grids grids = Grids::quick) {
    reach(time, kNoDeadline);
    return moment(grids);
  }
};

}  // namespace fuseloop
