// The whole driver: a briefing and readings in, commands out. It never sees the truth. Given the
// same briefing and the same calls, it must give the same commands. Only control() is required.
#pragma once

#include "fusion/core/kinds.hpp"
#include "fusion/core/readings.hpp"
#include "fusion/localization/localizer.hpp"

namespace fuseloop {

enum class Progress : std::uint8_t {
  under_way,
  last_leg,  ///< It is past every waypoint but the goal.
  arrived,   ///< By its own estimate, and it has stopped.
  stuck,     ///< It has given up.
};

/// What an agent says of its mission. The referee checks it against the truth.
struct Claim {
  Progress progress = Progress::under_way;
  /// How many it has visited or left out, over all laps.
  std::size_t waypoints_passed = 0;
  std::string_view why_stuck{};  // NOLINT(readability-redundant-member-init): lets callers omit it.
};

/// What an agent says of the target.
struct TargetClaim {
  bool is_held = false;         ///< It believes that some object is the target.
  std::optional<PixelBox> box;  ///< That object in the last frame, or the one just given up on.
  std::int64_t give_ups = 0;
};

class Agent : public ReadingListener {
 public:
  /// Once in each control cycle.
  virtual Command control(Time now) = 0;
  /// In place of control(), while somebody else drives. It may make their command safe.
  virtual Command assist(Time /*now*/, Command desired) { return desired; }
  /// What it wanted in the last cycle, before it made that safe.
  virtual Command desired() const { return {kUndefined, kUndefined}; }

  /// Without a claim to have arrived or to be stuck, a run goes on to its goal or its duration.
  virtual Claim claim() const { return {}; }
  /// None if it tracks no target.
  virtual std::optional<TargetClaim> target_claim() const { return std::nullopt; }
  /// Its pose in the world at the last cycle or any time since; undefined if it keeps none.
  virtual Pose estimate_at(Time /*time*/) const { return {{kUndefined, kUndefined}, kUndefined}; }
  /// The part of that which its commands add to the last odometry. A log needs it to be replayed.
  virtual Pose prediction_at(Time /*time*/) const { return {}; }
  virtual PoseCovariance covariance() const {
    PoseCovariance undefined;
    undefined.fill(kUndefined);
    return undefined;
  }

  virtual void publish(Signals& /*signals*/) const {}
  /// Where it takes the frame of its sketches to be.
  virtual Pose world_from_odom() const { return {}; }
  /// The listener must outlive the last reading.
  virtual void attach(LocalizationListener& /*listener*/) {}
};

}  // namespace fuseloop
