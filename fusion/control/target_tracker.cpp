#include "fusion/control/target_tracker.hpp"

namespace fuseloop {
namespace {

/// A match of 1 would leave no doubt, and then belief could never decay.
constexpr double kBestMatch = 0.99;
constexpr std::size_t kMostRejected = 16;
/// How much more like a rejected object than like the target a patch must be, to be passed over.
constexpr double kRejectionMargin = 0.15;

}  // namespace

void TargetTracker::Options::describe(Fields& fields, const Kinds<BeliefRule>& rules,
                                      const RobotSpec& robot) {
  fields.table("belief", "How belief in a target is combined over time.", [&](Fields& own) {
    rule = rules.choose(own, "adaptive", robot, "rule");
    own.visit({"n", Field::Real{&fixed_n, unitless(1e-6, 1), "fuzzy"},
               "The adaptive rules' information state: from the fuzzy controller, or fixed."});
    own.flag("occlusion_degrades", occlusion_degrades,
             "Not in the paper: VIEWPOINT is DEGRADING whenever the object is not seen whole.");
    fuzzy.describe(own);
  });
  fields.table("tracking", "How a target is found and followed in the image.", [&](Fields& own) {
    own.real("first_match", first_match, unitless(0.01, 1),
             "The least match at which it takes up an object.");
    own.integer("first_size", first_size, unitless(1, 2048),
                "The least size at which it does, in pixels along the longer side.");
    own.real("agility", agility, {0.01, 100, "m/s/sqrt(s)"},
             "How fast the filter expects the target's velocity to wander.");
  });
}

Factory<TargetTracker> TargetTracker::configure(Fields& fields, const Kinds<BeliefRule>& rules,
                                                const RobotSpec& robot) {
  Options options;
  options.describe(fields, rules, robot);
  if (!robot.has_target || !robot.camera) {
    return {};
  }
  return [options, camera = *robot.camera](const Briefing& briefing) {
    return std::make_unique<TargetTracker>(options, camera, briefing);
  };
}

TargetTracker::TargetTracker(const Options& options, const CameraSpec& camera,
                             const Briefing& briefing)
    : options_(options),
      camera_(camera),
      finder_(*briefing.first_view, camera),
      filter_(camera, briefing.first_view->size, options.agility),
      fuzzy_(options.fuzzy),
      rule_(options.rule(briefing)) {}

void TargetTracker::observe(const CameraFrame& frame, const Pose& odom_from_robot) {
  const double elapsed = to_seconds(frame.taken - last_taken_);
  filter_.predict(elapsed, Transform(odom_from_robot * camera_.robot_from_sensor));
  track(*frame.image);

  const double gained = norm(filter_.position() - last_position_) -
                        norm(filter_.position() - odom_from_robot.position);
  closing_speed_ = elapsed > 0 && filter_.error() < 1 ? gained / elapsed : 0;
  last_taken_ = frame.taken;
  last_position_ = odom_from_robot.position;
  believe();
}

void TargetTracker::track(const Image& image) {
  const bool looming =
      target_ && seen_ && (seen_->box.top == 0 || seen_->box.bottom == camera_.rows);
  const bool on_track = target_ && filter_.error() < 1;
  seen_.reset();
  for (const Patch& patch : finder_.find(image, looming)) {
    const bool eligible = on_track ? filter_.admits(patch) : is_worth_a_look(patch);
    if (eligible && (!seen_ || patch.match > seen_->match)) {
      seen_ = patch;
    }
  }
  if (seen_ && on_track) {
    filter_.correct(*seen_);
  } else if (seen_) {
    filter_.start(*seen_);
  }
}

bool TargetTracker::is_worth_a_look(const Patch& patch) const {
  // What is only coming into view may have any colours beyond the border.
  const bool at_one_side = (patch.box.left == 0) != (patch.box.right == camera_.columns);
  return !at_one_side && patch.match >= options_.first_match &&
         std::max(patch.box.width(), patch.box.height()) >= options_.first_size &&
         std::ranges::none_of(rejected_, [&](const Histogram& rejected) {
           return histogram_intersection(rejected, patch.shares) > patch.match + kRejectionMargin;
         });
}

void TargetTracker::believe() {
  if (seen_ && !target_) {
    rule_->restart();
  }
  const bool occluded = options_.occlusion_degrades && !(seen_ && seen_->is_whole());
  const double viewpoint = occluded ? -FuzzyController::kFastest : closing_speed_;
  glimpse_ = {
      seen_ ? std::min(seen_->match, kBestMatch) : 0,
      std::isnan(options_.fixed_n) ? fuzzy_.n(filter_.error(), viewpoint) : options_.fixed_n};
  rule_->update(glimpse_);
  if (!seen_ && !target_) {
    return;
  }
  if (!rule_->is_vacuous()) {
    target_ = TargetEstimate{filter_.position(), seen_.has_value()};
    return;
  }

  target_.reset();
  ++give_ups_;
  if (seen_) {
    rejected_.push_front(seen_->shares);
    rejected_.resize(std::min(rejected_.size(), kMostRejected));
  }
}

void TargetTracker::publish(Signals& signals) const {
  signals.add("belief.current", "", "The match in the last frame; 0 for a miss.",
              [this] { return glimpse_.match; });
  signals.add("belief.total", "", "That the tracked object is the target.",
              [this] { return rule_->total(); });
  signals.add("belief.n", "", "The information state.", [this] { return glimpse_.n; });
  signals.add("belief.held", "", "1 while it believes in an object, and 0 while it searches.",
              [this] { return target_ ? 1 : 0; });
  signals.add("belief.give_ups", "", "How often belief has become vacuous.",
              [this] { return static_cast<double>(give_ups_); });
  signals.add_event(EventKind::give_up, "on what it took for the target",
                    [this] { return static_cast<double>(give_ups_); });
  signals.add("tracking.error", "", "LOCALIZATION: the filter's error over the field of view.",
              [this] { return filter_.error(); });
  signals.add("tracking.closing_speed", "m/s", "VIEWPOINT: towards the object, by odometry.",
              [this] { return closing_speed_; });
  for (const auto& [name, edge] : {std::pair{"left", &PixelBox::left},
                                   {"top", &PixelBox::top},
                                   {"right", &PixelBox::right},
                                   {"bottom", &PixelBox::bottom}}) {
    signals.add(std::string("tracking.") + name, "px", "The box in the last frame.",
                [this, member = edge] { return seen_ ? seen_->box.*member : kUndefined; });
  }
}

}  // namespace fuseloop
