// A log folder: what a robot recorded, whether real or simulated. See docs/localization.md.
#pragma once

#include "sim/log/odometry_path.hpp"
#include "sim/scenario/log_corrections.hpp"

namespace fuseloop {

inline constexpr std::size_t kMostLogRows = 50'000'000;

struct TimedPose {
  Time time{};
  Pose pose;
};

/// Times count from `epoch`, and every list is in order of time.
struct Log {
  double epoch = 0;  ///< The time stamp of the first odometry.
  std::vector<Vec2> landmarks;
  std::vector<Time> odometry_times;  ///< As stamped, without corrections.
  OdometryPath odometry;
  std::vector<LandmarkScan> scans;
  std::vector<TimedPose> truth;
  /// Only in a run folder: at each control cycle, the motion since the last odometry.
  std::vector<TimedPose> predictions;

  /// Interpolated. Nothing outside the truth's span, or within a long gap.
  std::optional<Pose> truth_at(Time time) const;
  /// For a message about a file whose rows run from `first` to `last`.
  std::string against_odometry(Time first, Time last) const;
};

/// Whether the simulator wrote this log.
bool is_run_folder(const std::filesystem::path& log_folder);

/// Both throw InputError.
std::vector<Vec2> read_landmarks(const std::filesystem::path& file);
Log read_log(const std::filesystem::path& folder, const LogCorrections& corrections);

}  // namespace fuseloop
