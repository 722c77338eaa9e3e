// What a forward-driving task does when the car makes no headway: reverse on opposite lock, then
// pull away on full lock. It keeps to one side while that gains ground, as in a many-point turn.
#pragma once

#include <cstdint>
#include <optional>

#include "fusion/core/briefing.hpp"
#include "fusion/core/situation.hpp"

namespace fuseloop {

class BackingOff {
 public:
  BackingOff(const RobotSpec& robot, double cruise_speed);

  /// The task's wish or, while it is blocked, the manoeuvre's.
  Command filter(const Situation& situation, Command wish);

  /// Ends any manoeuvre, and starts the wait for headway afresh.
  void reset() {
    stage_ = Stage::driving;
    last_headway_.reset();
    reversals_ = 0;
  }
  bool active() const { return stage_ != Stage::driving; }
  /// How often it has reversed since it last got away.
  int reversals() const { return reversals_; }

 private:
  enum class Stage : std::uint8_t { driving, reversing, pulling_away };

  void update_stage(const Situation& situation, Command wish);
  void enter(Stage stage, const Situation& situation);
  double open_side(const RangeScan& scan) const;

  RobotSpec robot_;
  double speed_;
  Time patience_;
  Stage stage_ = Stage::driving;
  double side_ = 0;  // 1 to turn left, -1 to turn right, 0 while undecided.
  int reversals_ = 0;
  Vec2 stage_start_;
  std::optional<Time> last_headway_;
};

}  // namespace fuseloop
