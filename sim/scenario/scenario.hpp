#pragma once

#include "fusion/control/registry.hpp"
#include "fusion/core/timed_commands.hpp"
#include "sim/config/resolved.hpp"
#include "sim/metrics/expectation.hpp"
#include "sim/scenario/landmark_layout.hpp"
#include "sim/scenario/log_corrections.hpp"
#include "sim/scenario/script.hpp"
#include "sim/scenario/world_model.hpp"

namespace fuseloop {

inline constexpr std::int64_t kScenarioFormat = 1;
/// The largest seed. Every JSON reader keeps whole numbers up to it exactly.
inline constexpr std::uint64_t kLargestSeed = (std::uint64_t{1} << 53) - 1;
/// In one test or sweep.
inline constexpr std::size_t kMostSeeds = 1'000'000;

/// A checked scenario. It never changes once loaded, and serves any number of runs and seeds.
struct Scenario {
  std::string name;
  std::string description;
  std::uint64_t seed = 1;
  std::size_t seeds = 1;
  Time duration = std::chrono::seconds(60);
  Time physics_step = std::chrono::milliseconds(10);
  bool stop_on_collision = false;

  // The truth.
  RobotSpec robot;
  Pose start;
  std::string start_place;  ///< Where the start was written.
  WorldModel world;
  std::vector<Vec2> keep_clear;  ///< Of scatters, as the waypoints are.
  LandmarkLayout layout;
  std::optional<Obstacle> target;  ///< A poster.

  // What the agent is told.
  RobotSpec assumed;
  Mission mission;
  Pose first_guess;
  GuessSigma guess_sigma;
  bool guess_is_start = true;
  std::shared_ptr<const std::vector<Segment>> prior_walls;

  Factory<Agent> agent;
  ControllerParts controller;  ///< What `agent` was offered. A log needs only the localiser.
  TimedCommands takeover;      ///< Somebody else's commands, as in a saved drive.
  LogCorrections log;
  std::vector<ScriptEvent> events;
  std::vector<Expectation> expectations;

  Resolved resolved;

  void describe(Fields& fields, const Registry& registry, MapLibrary& maps);
  /// What the agent is told, in a world that has these landmarks.
  Briefing briefing(std::uint64_t run_seed, std::vector<Vec2> landmarks,
                    std::shared_ptr<const FirstView> first_view = nullptr) const;
};

}  // namespace fuseloop
