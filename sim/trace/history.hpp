// A whole run, for looking back at. Its memory is bounded: whenever it is full, it drops every
// other sample and goes on at half the rate.
#pragma once

#include <map>

#include "sim/trace/records.hpp"
#include "sim/trace/result.hpp"
#include "sim/trace/static_scene.hpp"

namespace fuseloop {

struct Sample {
  Time time{};
  std::vector<double> values;               ///< Of every signal.
  std::vector<std::optional<Pose>> bodies;  ///< None for one that is hidden.
  std::array<double, 3> spread{};           ///< The estimate's covariance: xx, xy and yy.
};

class History {
 public:
  static constexpr std::size_t kUsualBytes = std::size_t{32} << 20;
  static constexpr std::size_t kMostMarks = 2000;

  explicit History(std::size_t most_bytes = kUsualBytes) : most_bytes_(most_bytes) {}

  void name_signals(std::span<const Signal> signals);
  void add(Sample sample);
  void add(const Mark& mark);

  bool has(std::string_view signal) const { return columns_.contains(signal); }
  /// kUndefined if there is no such signal.
  double value(const Sample& sample, std::string_view signal) const;
  /// From the signals GROUP.x, GROUP.y and GROUP.heading.
  Pose pose(const Sample& sample, const std::string& group) const;
  /// Seconds and values.
  std::vector<Vec2> series(std::string_view signal, Time from, Time until) const;

  /// The newest sample is always among them.
  std::span<const Sample> samples() const { return samples_; }
  std::span<const Sample> samples(Time from, Time until) const;
  /// The last sample up to `time`, with its poses moved on to that time. There must be one.
  Sample at(Time time) const;
  Time end() const { return samples_.back().time; }

  /// The first kMostMarks, in order of time.
  std::span<const Mark> marks() const { return marks_; }
  /// When the gap around the body was smallest.
  std::optional<Time> closest_call() const { return closest_call_; }

  StaticScene scene;
  std::vector<Time> snapshots;
  std::optional<RunResult> result;  ///< Once the run has ended.

 private:
  void watch(const Sample& sample);
  void halve();

  std::size_t most_bytes_;
  std::map<std::string, std::size_t, std::less<>> columns_;
  std::vector<Sample> samples_;
  std::size_t added_ = 0;
  std::size_t stride_ = 1;
  bool newest_stays_ = true;
  std::vector<Mark> marks_;
  double least_clearance_ = kInfinity;
  std::optional<Time> closest_call_;
};

}  // namespace fuseloop
