#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "fusion/core/metric.hpp"

namespace fuseloop {

/// Why a run ended.
enum class Outcome : std::uint8_t {
  completed,
  goal_reached,
  goal_missed,
  timeout,
  collision,
  stuck
};

inline constexpr std::array<std::string_view, 6> kOutcomeNames{
    "completed", "goal_reached", "goal_missed", "timeout", "collision", "stuck"};

constexpr std::string_view name_of(Outcome outcome) {
  return kOutcomeNames[static_cast<std::size_t>(outcome)];
}

constexpr bool is_as_meant(Outcome outcome) {
  return outcome == Outcome::completed || outcome == Outcome::goal_reached;
}

/// How one expectation fared.
struct Verdict {
  std::string claim;     ///< As in "collisions <= 0".
  std::string observed;  ///< As in "2", or "0.41 at 1.9 s".
  bool passed = false;
};

struct RunResult {
  std::string scenario;
  std::uint64_t seed = 0;
  Outcome outcome{};
  std::string digest;
  double sim_time = 0;
  double wall_time = 0;
  std::vector<Metric> metrics;    ///< The standard ones, then those that components added.
  std::vector<Verdict> verdicts;  ///< One for each expectation, in order.
  std::string reason;             ///< For an outcome that was not meant; otherwise empty.

  bool passed() const;
  /// Throws std::out_of_range if there is no metric of that name.
  std::optional<double> metric(std::string_view name) const;
  std::string to_json() const;
  /// Gives `metrics` their stored values, and adds those that they lack. Throws
  /// std::invalid_argument, which says what is wrong.
  static RunResult from_json(std::string_view text, std::vector<Metric> metrics);
};

}  // namespace fuseloop
