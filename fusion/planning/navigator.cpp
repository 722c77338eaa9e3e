#include "fusion/planning/navigator.hpp"

#include "fusion/planning/path_search.hpp"

namespace fuseloop {
namespace {

using namespace std::chrono_literals;

constexpr Time kShortestPlanLife = 190ms;
constexpr Time kLongestPlanLife = 990ms;

}  // namespace

Navigator::Navigator(const Briefing& briefing, Time patience)
    : robot_(briefing.robot),
      patience_(patience),
      prior_walls_(briefing.prior_walls),
      suspects_(briefing.robot),
      follower_(briefing.robot) {}

void Navigator::observe(const Situation& situation) {
  if (prior_walls_) {
    const Vec2 here = situation.car.pose.position;
    const auto has_shifted = [&](const Pose& placed_by) {
      const Pose shift = between(placed_by, situation.world_from_odom);
      return norm(Transform(shift) * here - here) > robot_.car.width / 2 ||
             std::abs(shift.heading) > 0.05;
    };
    if (!prior_placed_by_ || has_shifted(*prior_placed_by_)) {
      prior_placed_by_ = situation.world_from_odom;
      suspects_.set_prior(*prior_walls_, inverse(situation.world_from_odom));
    }
  }
  suspects_.update(situation);
}

void Navigator::restart(Time now) {
  follower_.start({}, true);
  suspects_.forget_blocks();
  visited_.clear();
  reaches_goal_ = false;
  why_stuck_ = {};
  last_new_place_ = last_moving_ = now;
  no_way_since_.reset();
  planned_at_ = now - kLongestPlanLife;
}

void Navigator::restart_impatiently(Time now) {
  restart(now);
  no_way_since_ = now - patience_ - Time{1};
}

Wish Navigator::steer(const Situation& situation, const Goal& goal, double speed) {
  note_progress(situation);
  if (needs_plan(situation)) {
    note_refusal(situation);
    plan(situation, {Transform(situation.world_from_odom).to_local(goal.at), goal.tolerance});
  }
  why_stuck_ = find_why_stuck(situation.now, speed);
  last_wish_ = {follower_.follow(situation.car, speed), true};
  return last_wish_;
}

void Navigator::note_progress(const Situation& situation) {
  const CarSpec& car = robot_.car;
  const Time now = situation.now;
  if (std::abs(situation.measured_speed) > 0.1 * std::abs(last_wish_.command.speed)) {
    last_moving_ = now;
  }
  const Vec2 place = 1 / car.length * situation.car.pose.position;
  if (visited_.emplace(std::llrint(place.x), std::llrint(place.y)).second ||
      !situation.memory->movers().tracks().empty()) {
    last_new_place_ = now;
  }
}

std::string_view Navigator::find_why_stuck(Time now, double speed) const {
  if (no_way_since_ && now - *no_way_since_ > patience_) {
    return "every way to the goal is closed";
  }
  // Long enough to drive back over all the places that it has been to, twice.
  const double way_back = static_cast<double>(visited_.size()) * robot_.car.length / speed;
  if (now - last_new_place_ > 3 * kUsualPatience + patience_ + to_time(2 * way_back)) {
    return "it keeps coming back to places that it has tried";
  }
  return {};
}

bool Navigator::is_held_up(const Situation& situation) const {
  const CarSpec& car = robot_.car;
  const Time steering_time = to_time(car.max_steering / car.max_steering_rate);
  const Time slow_start = 300ms + car.command_latency + robot_.odometry.latency + steering_time;
  return !follower_.is_done() && situation.now - std::max(last_moving_, planned_at_) > slow_start;
}

void Navigator::note_refusal(const Situation& situation) {
  const Vec2 here = situation.car.pose.position;
  if (follower_.is_done() || norm(here - planned_from_) > robot_.car.length / 20) {
    refused_.clear();
  }
  if (is_held_up(situation) && situation.memory->movers().tracks().empty()) {
    refused_.push_back(follower_.legs().front());
  }
}

bool Navigator::needs_plan(const Situation& situation) const {
  const CarSpec& car = robot_.car;
  const Time age = situation.now - planned_at_;
  if (plans_ == 0 || age < kShortestPlanLife) {
    return plans_ == 0;
  }
  if (follower_.is_done()) {
    return age >= kLongestPlanLife ||
           (!has_arrived() && planned_from_ != situation.car.pose.position);
  }
  if (is_held_up(situation) || follower_.deviation() > car.width / 3) {
    return true;
  }
  // A manoeuvre is seen through, or the car would dither between forwards and reverse.
  const double moved = norm(situation.car.pose.position - planned_from_);
  return !follower_.is_manoeuvring() &&
         (moved > 0.6 * car.length || (age >= kLongestPlanLife && last_moving_ == situation.now));
}

void Navigator::plan(const Situation& situation, const Goal& goal) {
  const CarSpec& car = robot_.car;
  const SightMemory& memory = *situation.memory;
  const Vec2 here = Transform(situation.car.pose) * car.footprint().centre();
  planned_at_ = situation.now;
  planned_from_ = situation.car.pose.position;
  ++plans_;

  CostToGo& cost_to_go = survey(memory, here, goal);
  cost_to_go_ = cost_to_go.at(here);

  SearchResult result =
      search_path({car, situation.car, goal.at, goal.tolerance, cost_to_go, memory, refused_});
  note_way(situation.now);
  if (!result.found && cost_to_go_ < kInfinity && refused_.empty()) {
    // If it got nowhere, the way ahead is one that a disc can take and the car cannot.
    const Pose end = result.path.empty() ? situation.car.pose : result.path.back().at(1);
    const Vec2 farthest = Transform(end) * car.footprint().centre();
    if (norm(farthest - here) < 2 * car.length) {
      suspects_.add_block(cost_to_go.follow(farthest, 0.75 * car.length));
    }
  }
  reaches_goal_ = result.reaches_goal;
  follower_.start(std::move(result.path), result.reaches_goal || !result.found);
}

// The last search is kept while it covers enough ground, and its goal is as good as this one.
CostToGo& Navigator::survey(const SightMemory& memory, Vec2 here, const Goal& goal) {
  const CarSpec& car = robot_.car;
  const double border =
      5 * car.length + 3 * car.turning_radius() + car.braking_distance(car.max_speed);
  const Box area = suspects_.bounds().grown(3 * car.length).joined(Box{here, here}.grown(border));
  const SuspectSource source = [this](const Box& box) { return suspects_.suspects(box); };
  const Box changes = suspects_.take_changes();
  if (survey_ && survey_->map().frame().bounds().encloses(area) &&
      goal.tolerance == surveyed_goal_.tolerance &&
      norm(goal.at - surveyed_goal_.at) < 0.02 * norm(goal.at - here)) {
    survey_->update(source, changes, here);
    return *survey_;
  }
  const double padding =
      0.1 * car.width + memory.options().margin + memory.geometry().range_doubt() / 2;
  surveyed_goal_ = goal;
  return survey_.emplace(CostMap(source, area.grown(border / 2), car.footprint(), padding), goal.at,
                         0.8 * goal.tolerance, here);
}

void Navigator::note_way(Time now) {
  if (cost_to_go_ < kInfinity) {
    no_way_since_.reset();
  } else if (!no_way_since_) {
    no_way_since_ = now;
  } else if (now - *no_way_since_ > patience_ / 2) {
    suspects_.forget_blocks();  // They were guesses, and may be all that closes the way.
  }
}

bool Navigator::is_obstructed(Vec2 from, Vec2 to) const {
  const double half_lane = 0.8 * robot_.car.width;
  const Box area = Box{from, from}.joined(to).grown(half_lane);
  return std::ranges::any_of(suspects_.suspects(area), [&](const Suspect& suspect) {
    return norm(nearest_on_segment(from, to, suspect.at) - suspect.at) < half_lane;
  });
}

void Navigator::publish(Signals& signals) const {
  signals.sketches.push_back({sketch_kinds(), [this](Time now) { return sketch(now); }});
  signals.add_event(EventKind::no_way, "to the next waypoint",
                    [this] { return std::isinf(cost_to_go_) ? 1 : 0; });
  signals.add("task.cost_to_go", "m", "The last plan's way to the goal, with its penalties.",
              [this] { return std::isinf(cost_to_go_) ? kUndefined : cost_to_go_; });
  signals.add("task.plans", "", "How many plans it has made.",
              [this] { return static_cast<double>(plans_); });
}

}  // namespace fuseloop
