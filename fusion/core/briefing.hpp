// All that an agent is told before a run. Nothing here is ground truth.
#pragma once

#include <memory>
#include <optional>

#include "fusion/core/camera.hpp"
#include "fusion/core/landmarks.hpp"
#include "fusion/core/mission.hpp"
#include "fusion/core/random.hpp"

namespace fuseloop {

struct RobotSpec {
  CarSpec car;
  RangerSpec rangers;
  OdometrySpec odometry;
  std::optional<LandmarkSensorSpec> landmark_sensor;
  double control_rate = 10;
  std::optional<CameraSpec> camera;
  bool has_target = false;  ///< It has a camera, and will be given a first view.

  double control_period() const { return 1 / control_rate; }
};

/// The standard deviations of the first guess.
struct GuessSigma {
  double position = 0;
  double heading = 0;

  friend bool operator==(GuessSigma, GuessSigma) = default;
};

/// That of a guess which says nothing.
inline constexpr GuessSigma kUnknownStart{1000, kPi};

struct Briefing {
  RobotSpec robot;
  Pose first_guess;
  /// The outline of a map that the user has given the robot, in the world frame. May be null.
  std::shared_ptr<const std::vector<Segment>> prior_walls = nullptr;
  GuessSigma guess_sigma{};
  std::shared_ptr<const LandmarkMap> landmarks = std::make_shared<const LandmarkMap>();
  /// Null without a target.
  std::shared_ptr<const FirstView> first_view = nullptr;
  Mission mission{};
  /// It follows the run's seed, but is not that seed: it gives away none of the world's noise.
  std::uint64_t random_seed = 0;

  /// Random numbers for the component of this name alone.
  RandomStream random(std::string_view name) const { return {random_seed, name}; }
};

}  // namespace fuseloop
