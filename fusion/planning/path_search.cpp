#include "fusion/planning/path_search.hpp"

#include <queue>
#include <unordered_map>

namespace fuseloop {
namespace {

constexpr std::size_t kMostExpansions = 4000;
constexpr std::array kLocks{0.0, 0.4, -0.4, 0.95, -0.95};
constexpr double kGreed = 1.3;
// Costs in metres for each metre, or in steps for each event.
constexpr double kReverseCost = 1.5;
constexpr double kTurningCost = 0.1;
constexpr double kCuspCost = 4;
constexpr double kSteeringCost = 0.3;

class PathSearch {
 public:
  explicit PathSearch(const SearchRequest& request)
      : request_(request),
        car_(request.car),
        map_(request.cost_to_go.map()),
        radius_(car_.turning_radius()),
        step_(std::clamp(car_.length / 2, 0.2 * radius_, 0.6 * radius_)),
        heading_bin_(kLocks[1] * step_ / radius_),
        body_centre_(car_.footprint().centre()) {}

  SearchResult run() {
    const CarState& start = request_.start;
    const Transform pose(start.pose);
    const double speed = start.wheels.speed;
    nodes_.push_back({.leg = {start.pose, std::abs(speed) > 1e-3 ? std::copysign(1e-9, speed) : 0,
                              car_.curvature(start.wheels.steering)},
                      .pose = pose,
                      .heading = start.pose.heading,
                      .to_go = to_go(pose),
                      .gap = map_.fit(pose).gap,
                      .viewpoint = pose});
    const double horizon = 3 * car_.length + 2 * radius_ + car_.braking_distance(car_.max_speed);
    const double good_enough = nodes_[0].to_go - horizon;

    std::size_t best = 0;
    open_.emplace(0, 0);
    for (std::size_t count = 0; count < kMostExpansions && !open_.empty(); ++count) {
      const std::size_t index = open_.top().second;
      open_.pop();
      const Node& node = nodes_[index];
      const bool arrived = norm(node.pose.origin - request_.goal) < request_.tolerance / 4;
      const double least_way = node.leg.is_reverse() ? 1.5 * horizon : horizon / 2;
      const bool far_enough =
          node.to_go < good_enough && norm(node.pose.origin - start.pose.position) > least_way;
      if (arrived || far_enough) {
        return {path_to(index), true, arrived};
      }
      best =
          node.to_go + node.cost / 20 < nodes_[best].to_go + nodes_[best].cost / 20 ? index : best;
      expand(index);
    }
    const bool near_enough =
        norm(nodes_[best].pose.origin - request_.goal) < 0.9 * request_.tolerance;
    return {path_to(best), near_enough, near_enough};
  }

 private:
  struct Node {
    Leg leg;  ///< The one that ends here.
    Transform pose;
    double heading = 0;
    double cost = 0;
    double to_go = 0;
    double gap = 0;
    double driven = 0;
    bool only_reverse = true;
    /// The rearmost pose from which the rangers will have looked at what is around here.
    Transform viewpoint;
    std::size_t parent = 0;
  };

  double to_go(const Transform& pose) const {
    return std::max(request_.cost_to_go.at(pose * body_centre_) - body_centre_.x,
                    norm(pose.origin - request_.goal));
  }

  void expand(std::size_t index) {
    for (const double sign : {1.0, -1.0}) {
      for (const double lock : kLocks) {
        // In a tight spot, a short move may be the only one.
        const bool added = try_leg(index, sign * step_, lock / radius_);
        if (!added && nodes_[index].driven < step_) {
          try_leg(index, sign * step_ / 3, lock / radius_);
        }
      }
    }
    const Vec2 goal = nodes_[index].pose.to_local(request_.goal);
    const double curvature = 2 * goal.y / squared_norm(goal);
    if (norm(goal) < 2 * step_ && std::abs(curvature) * radius_ < 1) {
      const double turn = 2 * portable::atan(goal.y / goal.x);
      try_leg(index, curvature == 0 ? goal.x : turn / curvature, curvature);
    }
  }

  /// Returns whether the car can drive it.
  bool try_leg(std::size_t parent, double length, double curvature) {
    const Node& from = nodes_[parent];
    const Transform half = arc_transform(length / 2, length * curvature / 2);
    const Transform middle = from.pose * half;
    Node node{.leg = {{from.pose.origin, from.heading}, length, curvature},
              .pose = middle * half,
              .heading = wrap_angle(from.heading + length * curvature),
              .cost = from.cost + manoeuvre_cost(from, length, curvature),
              .driven = from.driven + std::abs(length),
              .only_reverse = from.only_reverse && length < 0,
              .viewpoint = length > 0 && from.leg.is_reverse() ? from.pose : from.viewpoint,
              .parent = parent};
    const std::uint64_t bin = bin_of(node);
    if (const auto known = cheapest_.find(bin);
        known != cheapest_.end() && known->second <= node.cost) {
      return true;
    }

    // A car that is already too near an obstacle may still move away from it.
    const Fit halfway = map_.fit(middle);
    const Fit at_end = map_.fit(node.pose);
    node.gap = at_end.gap;
    if (std::min(halfway.gap, at_end.gap) < std::min(map_.padding(), 0.9 * from.gap)) {
      return false;
    }
    node.cost += std::abs(length) * (halfway.cost + at_end.cost) / 2;
    if (!is_drivable_now(node)) {
      return false;
    }
    node.to_go = to_go(node.pose);
    if (node.to_go == kInfinity) {
      return false;
    }
    const auto [entry, is_new] = cheapest_.emplace(bin, node.cost);
    if (is_new || node.cost < entry->second) {
      entry->second = node.cost;
      open_.emplace(node.cost + kGreed * node.to_go, nodes_.size());
      nodes_.push_back(node);
    }
    return true;
  }

  double manoeuvre_cost(const Node& from, double length, double curvature) const {
    const bool cusp = from.leg.length * length < 0;
    const double steering_change = std::abs(curvature - from.leg.curvature) * radius_;
    const double rate =
        1 + (length < 0 ? kReverseCost : 0) + kTurningCost * std::abs(curvature) * radius_;
    const double momentum =
        cusp && from.driven == 0 ? 2 * car_.braking_distance(request_.start.wheels.speed) : 0;
    return std::abs(length) * rate + momentum +
           step_ * (cusp ? kCuspCost : kSteeringCost * square(steering_change));
  }

  /// The memory expert would not veto it, as far as can be told from here.
  bool is_drivable_now(const Node& node) {
    const Leg& leg = node.leg;
    const auto is_alike = [&](const Leg& refused) {
      return refused.is_reverse() == leg.is_reverse() &&
             std::abs(refused.curvature - leg.curvature) * radius_ < 0.2;
    };
    if (node.parent == 0 && std::ranges::any_of(request_.refused, is_alike)) {
      return false;
    }
    const double from_car = norm(node.pose.origin - request_.start.pose.position);
    if (leg.is_reverse() ? from_car > 4 * car_.length : node.driven > 3.5 * step_) {
      return true;
    }
    const double corner_travel =
        std::abs(leg.length) * (1 + car_.reach() * std::abs(leg.curvature));
    const int steps = 1 + static_cast<int>(corner_travel / request_.memory.body().step / 2);
    poses_.assign(1, nodes_[node.parent].pose);
    extend_by_arc(poses_, leg.length, leg.curvature, steps);
    const bool sees_no_more = node.parent == 0 || node.only_reverse;
    return request_.memory.holds(poses_, request_.memory.options().margin / 4,
                                 sees_no_more ? std::nullopt : std::optional(node.viewpoint));
  }

  std::uint64_t bin_of(const Node& node) const {
    const bool is_short = std::abs(node.leg.length) < step_;
    const Vec2 offset =
        1 / (step_ * (is_short ? 0.2 : 0.6)) * (node.pose.origin - request_.start.pose.position);
    const auto bits = [](double value) {
      return static_cast<std::uint64_t>(std::llrint(value)) & 0xffff;
    };
    return bits(offset.x) | bits(offset.y) << 16 | bits(node.heading / heading_bin_) << 32 |
           bits((node.leg.is_reverse() ? 1 : 0) + (is_short ? 2 : 0)) << 48;
  }

  Path path_to(std::size_t index) const {
    Path path;
    for (; index != 0; index = nodes_[index].parent) {
      path.push_back(nodes_[index].leg);
    }
    std::ranges::reverse(path);
    return path;
  }

  using Ranked = std::pair<double, std::size_t>;

  const SearchRequest& request_;
  const CarSpec& car_;
  const CostMap& map_;
  double radius_;
  double step_;
  double heading_bin_;
  Vec2 body_centre_;
  std::vector<Node> nodes_;
  std::priority_queue<Ranked, std::vector<Ranked>, std::greater<>> open_;
  std::unordered_map<std::uint64_t, double> cheapest_;
  std::vector<Transform> poses_;
};

}  // namespace

SearchResult search_path(const SearchRequest& request) { return PathSearch(request).run(); }

}  // namespace fuseloop
