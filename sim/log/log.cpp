#include "sim/log/log.hpp"

#include <numeric>

#include <fmt/format.h>

#include "sim/config/field_reader.hpp"
#include "sim/config/input_error.hpp"
#include "sim/sensors/landmark_sensor.hpp"

namespace fuseloop {
namespace {

/// Unix time fits, but not if it is in milliseconds.
constexpr Column kStampColumn{"t", seconds(-1e11, 1e11)};
constexpr Domain kAnySpeed{-1000, 1000, "m/s"};

/// A file whose first column is the time. Its rows come in order of that.
class TimedRows {
 public:
  TimedRows(std::filesystem::path file, std::vector<Column> columns) : file_(std::move(file)) {
    columns.insert(columns.begin(), kStampColumn);
    CsvOptions options;
    options.most_rows = kMostLogRows;
    table_ = read_columns(file_, columns, options);
    order_.resize(table_.rows());
    std::iota(order_.begin(), order_.end(), 0);
    std::ranges::stable_sort(order_, {}, [&](std::size_t index) { return table_.row(index)[0]; });
  }

  std::size_t size() const { return order_.size(); }
  double stamp(std::size_t index) const { return table_.row(order_[index])[0]; }
  std::span<const double> values(std::size_t index) const {
    return table_.row(order_[index]).subspan(1);
  }
  Time time(std::size_t index, double epoch) const {
    if (std::abs(stamp(index) - epoch) > kAnyInstant.max) {
      refuse(index,
             fmt::format("t = {} is more than {} s from the first odometry, at {}; all files "
                         "need one clock, in seconds",
                         stamp(index), kAnyInstant.max, epoch));
    }
    return to_time(stamp(index) - epoch);
  }
  [[noreturn]] void refuse(std::size_t index, const std::string& reason) const {
    throw InputError(fmt::format("{}:{}: {}", file_.string(), table_.lines[order_[index]], reason));
  }

 private:
  std::filesystem::path file_;
  CsvTable table_;
  std::vector<std::size_t> order_;
};

void read_odometry(const std::filesystem::path& file, const LogCorrections& corrections, Log& log) {
  const TimedRows rows(file, {{"speed", kAnySpeed},
                              {"yaw_rate", {-1000, 1000, "rad/s"}},
                              {"side_speed", kAnySpeed, true}});
  if (rows.size() == 0) {
    throw InputError(file.string() + ": has no rows below its header");
  }
  log.epoch = rows.stamp(0);
  for (std::size_t index = 0; index < rows.size(); ++index) {
    const std::span<const double> row = rows.values(index);
    const Time time = log.odometry_times.emplace_back(rows.time(index, log.epoch));
    log.odometry.add(time + corrections.delay, {corrections.speed_factor * Vec2{row[0], row[2]},
                                                corrections.yaw_rate_factor * row[1]});
  }
}

std::vector<LandmarkScan> read_scans(const std::filesystem::path& file, const Log& log) {
  const TimedRows rows(file, {{"range", metres(0, 1e6)}, {"bearing", radians(-6.3, 6.3)}});
  std::vector<LandmarkScan> scans;
  for (std::size_t index = 0; index < rows.size(); ++index) {
    const Time time = rows.time(index, log.epoch);
    if (scans.empty() || scans.back().taken != time) {
      scans.push_back({time, {}});
    }
    if (scans.back().sightings.size() == kLargestScan) {
      rows.refuse(index, fmt::format("a scan may have at most {} sightings", kLargestScan));
    }
    scans.back().sightings.push_back({rows.values(index)[0], rows.values(index)[1]});
  }
  return scans;
}

/// None if there is no such file.
std::vector<TimedPose> read_poses(const std::filesystem::path& file, double epoch) {
  if (!exists(file)) {
    return {};
  }
  const TimedRows rows(
      file, {{"x", kAnyCoordinate}, {"y", kAnyCoordinate}, {"heading", radians(-1e6, 1e6)}});
  std::vector<TimedPose> poses(rows.size());
  for (std::size_t index = 0; index < rows.size(); ++index) {
    const std::span<const double> row = rows.values(index);
    poses[index] = {rows.time(index, epoch), {{row[0], row[1]}, wrap_angle(row[2])}};
  }
  return poses;
}

void require_one_clock(const std::filesystem::path& file, const Log& log, Time first, Time last) {
  if (last < Time{} || first > log.odometry_times.back()) {
    throw InputError(fmt::format("{}: no row can be used, since {}; all files need one clock",
                                 file.string(), log.against_odometry(first, last)));
  }
}

/// A run may end before its sensors have given anything. Elsewhere, that is a broken export.
void refuse_useless_files(const std::filesystem::path& folder, const Log& log) {
  if (log.odometry_times.back() == Time{}) {
    throw InputError(
        (folder / "odometry.csv").string() +
        ": all rows have one time; the last row ends the log, so it needs a later one");
  }
  if (!log.scans.empty()) {
    require_one_clock(folder / "sightings.csv", log, log.scans.front().taken,
                      log.scans.back().taken);
  }
  if (!log.truth.empty()) {
    require_one_clock(folder / "truth.csv", log, log.truth.front().time, log.truth.back().time);
  } else if (exists(folder / "truth.csv")) {
    throw InputError((folder / "truth.csv").string() +
                     ": has no rows below its header; remove it to go without scores");
  }
}

}  // namespace

std::string Log::against_odometry(Time first, Time last) const {
  return fmt::format(
      "its rows run from t = {:.3f} to {:.3f}, and the odometry from {:.3f} to {:.3f}",
      epoch + to_seconds(first), epoch + to_seconds(last), epoch,
      epoch + to_seconds(odometry_times.back()));
}

bool is_run_folder(const std::filesystem::path& log_folder) {
  return exists(log_folder / "prediction.csv") && exists(log_folder / "scenario.toml");
}

std::optional<Pose> Log::truth_at(Time time) const {
  constexpr Time kLongestGap = std::chrono::seconds(1);
  const auto next = std::ranges::lower_bound(truth, time, {}, &TimedPose::time);
  if (next != truth.end() && next->time == time) {
    return next->pose;
  }
  if (next == truth.end() || next == truth.begin() || next->time - (next - 1)->time > kLongestGap) {
    return std::nullopt;
  }
  const auto& [since, from] = *(next - 1);
  return interpolated(from, next->pose, to_seconds(time - since) / to_seconds(next->time - since));
}

std::vector<Vec2> read_landmarks(const std::filesystem::path& file) {
  const CsvTable table = read_columns(file, point_columns());
  std::vector<Vec2> points(table.rows());
  for (std::size_t index = 0; index < points.size(); ++index) {
    points[index] = {table.row(index)[0], table.row(index)[1]};
  }
  return points;
}

Log read_log(const std::filesystem::path& folder, const LogCorrections& corrections) {
  Log log;
  log.landmarks = read_landmarks(folder / "landmarks.csv");
  read_odometry(folder / "odometry.csv", corrections, log);
  log.scans = read_scans(folder / "sightings.csv", log);
  log.truth = read_poses(folder / "truth.csv", log.epoch);
  log.predictions = read_poses(folder / "prediction.csv", log.epoch);
  if (!is_run_folder(folder)) {
    refuse_useless_files(folder, log);
  }
  return log;
}

}  // namespace fuseloop
