// Gets the car to a place through obstacles that it knows only from its rangers: it plans, follows
// the plan, and plans again as it learns. All is in the odom frame but the goal.
#pragma once

#include <set>

#include "fusion/core/signals.hpp"
#include "fusion/planning/cost_to_go.hpp"
#include "fusion/planning/path_follower.hpp"

namespace fuseloop {

class Navigator {
 public:
  static constexpr Time kUsualPatience = std::chrono::seconds(8);

  /// `patience` is how long it waits for a closed way to open.
  explicit Navigator(const Briefing& briefing, Time patience = kUsualPatience);

  /// Every cycle, also while something else steers. The situation must have a memory.
  void observe(const Situation& situation);
  /// Forgets the plan and the search for the last goal.
  void restart(Time now);
  /// The same, but if there is no way to the next goal either, it does not wait again.
  void restart_impatiently(Time now);
  Wish steer(const Situation& situation, const Goal& goal, double speed);

  /// It has come as near to the goal as it can, and within the tolerance.
  bool has_arrived() const { return reaches_goal_ && follower_.is_done(); }
  bool is_stuck() const { return !why_stuck_.empty(); }
  std::string_view why_stuck() const { return why_stuck_; }
  /// The last plan found every way to the goal closed.
  bool has_no_way() const { return no_way_since_.has_value(); }
  /// Whether anything may be in the way of the body along a straight line in the odom frame.
  bool is_obstructed(Vec2 from, Vec2 to) const;

  void publish(Signals& signals) const;
  std::vector<Sketch> sketch(Time now) const;
  static std::vector<Sketch::Kind> sketch_kinds() {
    return {Sketch::Kind::plan, Sketch::Kind::suspects};
  }

 private:
  bool is_held_up(const Situation& situation) const;
  void note_refusal(const Situation& situation);
  bool needs_plan(const Situation& situation) const;
  void plan(const Situation& situation, const Goal& goal);
  CostToGo& survey(const SightMemory& memory, Vec2 here, const Goal& goal);
  void note_way(Time now);
  void note_progress(const Situation& situation);
  std::string_view find_why_stuck(Time now, double speed) const;

  RobotSpec robot_;
  Time patience_;
  std::shared_ptr<const std::vector<Segment>> prior_walls_;
  std::optional<Pose> prior_placed_by_;
  SuspectMap suspects_;
  std::optional<CostToGo> survey_;
  Goal surveyed_goal_;
  PathFollower follower_;

  Time planned_at_{};
  Vec2 planned_from_;
  bool reaches_goal_ = false;
  double cost_to_go_ = kUndefined;
  std::int64_t plans_ = 0;
  std::vector<Leg> refused_;
  Wish last_wish_;
  Time last_moving_{};

  std::set<std::pair<std::int64_t, std::int64_t>> visited_;
  Time last_new_place_{};
  std::optional<Time> no_way_since_;
  std::string_view why_stuck_;
};

}  // namespace fuseloop
