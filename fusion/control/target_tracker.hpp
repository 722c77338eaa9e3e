// Watches for the target, whatever the task: it tracks one object at a time and keeps a total
// belief that this is the target. Belief alone decides when to give up. What it gave up on while
// seeing it, it remembers by its colours and does not take up again.
#pragma once

#include <deque>

#include "fusion/belief/belief_rule.hpp"
#include "fusion/belief/fuzzy_controller.hpp"
#include "fusion/core/signals.hpp"
#include "fusion/core/situation.hpp"
#include "fusion/tracking/box_filter.hpp"
#include "fusion/tracking/patch_finder.hpp"

namespace fuseloop {

class TargetTracker {
 public:
  struct Options {
    Factory<BeliefRule> rule;
    double fixed_n = kUndefined;
    bool occlusion_degrades = false;
    FuzzyController::Options fuzzy;
    double first_match = 0.5;
    int first_size = 12;
    double agility = 0.7;

    void describe(Fields& fields, const Kinds<BeliefRule>& rules, const RobotSpec& robot);
  };

  /// Declares the tables [belief] and [tracking]. The result is empty if the robot has no target.
  static Factory<TargetTracker> configure(Fields& fields, const Kinds<BeliefRule>& rules,
                                          const RobotSpec& robot);

  /// The briefing must have a first view.
  TargetTracker(const Options& options, const CameraSpec& camera, const Briefing& briefing);

  void observe(const CameraFrame& frame, const Pose& odom_from_robot);

  /// What it believes to be the target; null while it searches.
  const TargetEstimate* target() const { return target_ ? &*target_ : nullptr; }
  /// Where it saw that, or what it has just given up on, in the last frame.
  std::optional<PixelBox> box() const { return seen_ ? std::optional(seen_->box) : std::nullopt; }
  std::int64_t give_ups() const { return give_ups_; }

  void publish(Signals& signals) const;

 private:
  void track(const Image& image);
  bool is_worth_a_look(const Patch& patch) const;
  void believe();

  Options options_;
  CameraSpec camera_;
  PatchFinder finder_;
  BoxFilter filter_;
  FuzzyController fuzzy_;
  std::unique_ptr<BeliefRule> rule_;

  Time last_taken_{};
  Vec2 last_position_;
  std::optional<Patch> seen_;
  double closing_speed_ = 0;
  Glimpse glimpse_;
  std::optional<TargetEstimate> target_;
  std::deque<Histogram> rejected_;
  std::int64_t give_ups_ = 0;
};

}  // namespace fuseloop
