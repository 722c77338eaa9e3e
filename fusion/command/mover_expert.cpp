#include "fusion/command/mover_expert.hpp"

#include "fusion/command/opinion_kernel.hpp"

namespace fuseloop {
namespace {

constexpr std::array kSpeedShares{1.0, 0.0, 0.7, 0.4};
constexpr double kForecastStep = 0.15;
/// How far it looks beyond the time that a stop takes, in seconds.
constexpr double kForecast = 2.5;
/// Kept between the body and a mover, in metres, and how that grows with each second ahead.
constexpr double kBerth = 0.35;
constexpr double kBerthGrowth = 0.1;
/// The cost of standing still, in contacts.
constexpr double kImpatience = 0.2;
/// A contact while moving, within this many seconds of the soonest stop, counts this many times.
constexpr double kLastChance = 0.8;
constexpr double kCulpable = 5;

}  // namespace

void MoverExpert::consider(const Situation& situation, const Wish& wish) {
  speed_limit_.reset();
  has_memory_ = situation.memory != nullptr;
  if (!has_memory_ || situation.memory->movers().tracks().empty()) {
    return;
  }
  if (wish.command.speed < 0 && robot_.rangers.fov < 2 * kPi && is_any_near(situation)) {
    speed_limit_ = 0;  // Where there are some, there may be more behind the car.
    return;
  }
  double least_cost = kInfinity;
  for (const double share : kSpeedShares) {
    const Command command{share * wish.command.speed, wish.command.steering};
    const double cost = risk(situation, command) + kImpatience * (1 - share);
    if (cost < least_cost) {
      least_cost = cost;
      speed_limit_ = share < 1 ? std::optional(std::abs(command.speed)) : std::nullopt;
    }
    if (least_cost == 0) {
      return;
    }
  }
}

bool MoverExpert::is_any_near(const Situation& situation) const {
  const double near = robot_.car.reach() + kForecast * situation.memory->options().mover_speed / 2;
  return std::ranges::any_of(situation.memory->movers().tracks(), [&](const auto& track) {
    return norm(track.front().at - situation.car.pose.position) < near;
  });
}

// The expected number of contacts, in which one that it is too late to stop for counts many times.
double MoverExpert::risk(const Situation& situation, Command command) const {
  const std::vector<Moment> way = look_ahead(situation, command);
  const double too_late = way.front().time + kLastChance +
                          std::abs(situation.car.wheels.speed) / robot_.car.max_braking;
  double total = 0;
  for (const MoverTracker::Track& track : situation.memory->movers().tracks()) {
    for (const MoverTracker::Guess& guess : track) {
      double worst = 0;
      for (const Moment& moment : way) {
        if (meets(guess, moment.odom_from_body, moment.time)) {
          const bool culpable = moment.moving && moment.time < too_late;
          worst = std::max(worst, culpable ? kCulpable : 1 - moment.time / way.back().time / 2);
        }
      }
      total += worst / static_cast<double>(track.size());
    }
  }
  return total;
}

std::vector<MoverExpert::Moment> MoverExpert::look_ahead(const Situation& situation,
                                                         Command wish) const {
  const CarSpec& car = robot_.car;
  const double start =
      to_seconds(situation.now + car.command_latency - situation.memory->movers().time());
  const double duration = kForecast + std::min(car.max_speed / car.max_braking, kForecast);
  CarState state = situation.car;
  std::vector<Moment> way{{start, Transform(state.pose)}};
  while (way.back().time < start + duration) {
    // A wish to turn seldom lasts for long.
    const bool turning = norm(state.pose.position - situation.car.pose.position) < car.length;
    const Command order{wish.speed, turning ? wish.steering : 0};
    state = advance(car, state, order, kForecastStep);
    way.push_back(
        {way.back().time + kForecastStep, Transform(state.pose), state.wheels.speed != 0});
  }
  return way;
}

bool MoverExpert::meets(const MoverTracker::Guess& guess, const Transform& odom_from_body,
                        double time) const {
  const Vec2 point = odom_from_body.to_local(guess.at + time * guess.velocity);
  return robot_.car.footprint().squared_distance(point) < square(kBerth + kBerthGrowth * time);
}

void MoverExpert::add_to(Opinion& sum) const {
  if (speed_limit_) {
    BySpeed by_speed{};
    for (std::size_t row = 0; row < kSpeedCount; ++row) {
      by_speed[row] = std::abs(grid_.speeds[row]) > *speed_limit_ ? kVeto : 0;
    }
    add_separable(sum, by_speed, {});
  }
}

std::vector<Grid> MoverExpert::pictures(const CommandGrid& grid) const {
  return has_memory_ ? std::vector{picture(grid, "opinion.movers")} : std::vector<Grid>{};
}

void MoverExpert::publish(Signals& signals) const {
  signals.add("avoidance.speed_limit", "m/s",
              "Set by a moving thing in the way; otherwise undefined.",
              [this] { return speed_limit_.value_or(kUndefined); });
}

}  // namespace fuseloop
