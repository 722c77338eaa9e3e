// fuseloop_episodes FIRST COUNT   runs random episodes, and lists those that went wrong
// fuseloop_episodes NUMBER        prints one as a scenario
#include <fmt/format.h>

#include "tests/support/episodes.hpp"

int main(int argc, char** argv) {
  using namespace fuseloop;
  const std::uint64_t first = argc > 1 ? std::strtoull(argv[1], nullptr, 10) : 0;
  if (argc < 3) {
    fmt::print("{}", test::episode_text(first));
    return 0;
  }

  int collided = 0;
  int reachable = 0;
  int reached = 0;
  int reached_otherwise = 0;
  double time = 0;
  double least_clearance = 1e9;
  const std::uint64_t count = std::strtoull(argv[2], nullptr, 10);
  for (std::uint64_t number = first; number < first + count; ++number) {
    const auto [result, is_reachable] = test::run_episode(number);
    const bool collision = result.metric("collisions") > 0;
    const bool arrived = result.outcome == Outcome::goal_reached;
    if (collision || (is_reachable && !arrived)) {
      fmt::print("{}: {}{} after {:.0f} s\n", number, collision ? "COLLISION, " : "",
                 name_of(result.outcome), result.sim_time);
    }
    collided += collision ? 1 : 0;
    reachable += is_reachable ? 1 : 0;
    (is_reachable ? reached : reached_otherwise) += arrived ? 1 : 0;
    time += arrived ? result.sim_time : 0;
    least_clearance = std::min(least_clearance, result.metric("min_clearance").value_or(1e9));
  }
  fmt::print(
      "{} episodes, {} with a collision, least clearance {:.3f} m\n"
      "{} of {} reachable goals reached, and {} of the others, in {:.1f} s on average\n",
      count, collided, least_clearance, reached, reachable, reached_otherwise,
      time / (reached + reached_otherwise));
  return collided == 0 ? 0 : 1;
}
