// The points of a sweep: every combination of its dimensions, the last changing fastest. Axes that
// share a dimension move in step.
#pragma once

#include "sim/experiment/sweep/axis.hpp"
#include "sim/scenario/loader.hpp"

namespace fuseloop {

class SweepDesign {
 public:
  using Visit = std::function<void(const std::vector<std::string>& labels, Scenario&)>;

  /// `document` is a scenario that is not yet bound, so that defaults follow the varied keys.
  explicit SweepDesign(Value document) : document_(std::move(document)) {}

  /// As --set does, for every point.
  void set(std::string_view assignment) { apply_override(document_, assignment); }
  /// Returns the axis's dimension, a new one unless given. Throws InputError.
  std::size_t add(SweepAxis axis, std::optional<std::size_t> dimension = std::nullopt);

  std::size_t size() const { return size_; }
  std::vector<std::string> keys() const;
  /// As match_baselines.
  std::vector<std::size_t> baselines(std::string_view values) const;

  /// Checks each point and visits it, in order. Throws one InputError for the first few bad ones.
  /// Returns the first few notes on the points.
  std::vector<std::string> for_each_point(ScenarioLoader& loader, const Visit& visit) const;

 private:
  /// For each axis.
  std::vector<Value> values_at(std::size_t index) const;
  /// Throws InputError if one of the values overwrites another.
  Value document_with(const std::vector<Value>& values) const;

  Value document_;
  std::vector<std::pair<SweepAxis, std::size_t>> axes_;  // Each with its dimension.
  std::vector<std::size_t> lengths_;                     // Of the dimensions.
  std::size_t size_ = 1;
  std::size_t values_ = 0;  // Of all axes.
};

using LabelsAt = std::function<std::vector<std::string>(std::size_t point)>;

/// For each point, the one that has all of "KEY=VALUE,KEY=VALUE" and otherwise its own values, or
/// else the first that has those. Points count from 1. Throws InputError if none has them.
std::vector<std::size_t> match_baselines(std::string_view values, std::span<const std::string> keys,
                                         std::size_t points, const LabelsAt& labels_at);

/// As in "avoidance.type=none, robot.max_speed=2".
std::string point_name(std::span<const std::string> keys, std::span<const std::string> labels);

}  // namespace fuseloop
