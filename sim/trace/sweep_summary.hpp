// What a finished sweep has to say. A figure that does not exist is kUndefined.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "fusion/core/maths.hpp"

namespace fuseloop {

/// With the ends of its 95% confidence interval.
struct SampleMean {
  std::size_t n = 0;
  double value = kUndefined;
  double low = kUndefined;
  double high = kUndefined;
};

struct MetricSummary {
  std::string name;
  std::string unit;
  SampleMean mean;
  double median = kUndefined;
  SampleMean difference;  ///< This point less its baseline, seed by seed.
};

struct PointSummary {
  std::size_t point = 0;            ///< From 1.
  std::size_t baseline = 1;         ///< The point that it is compared with.
  std::vector<std::string> labels;  ///< The value of each varied key.
  std::vector<MetricSummary> metrics;
};

/// The finite number that a label is, if it is one.
std::optional<double> label_number(std::string_view label);

struct NotableRun {
  std::string name;  ///< As in "robot.max_speed=2, seed 7".
  std::string reason;
  std::string command;  ///< Repeats it.
};

struct SweepSummary {
  std::vector<std::string> keys;
  std::size_t points = 0;
  std::size_t seeds = 0;
  std::size_t asked_seeds = 0;    ///< More than `seeds` while an extension is unfinished.
  std::string baseline;           ///< The values that make a point a baseline.
  std::size_t failed = 0;         ///< Runs that missed an expectation or were lost.
  std::size_t lost = 0;           ///< Runs that crashed, hung or ended in an error.
  std::size_t failed_points = 0;  ///< Points at which an expectation held in too few seeds.
  std::vector<PointSummary> first_points;
  std::vector<NotableRun> worst;
  std::string caveat;  ///< On the commands of the worst runs, if there is one.

  /// Empty unless an extension is unfinished.
  std::string unfinished_text() const;
  std::string to_json() const;
};

}  // namespace fuseloop
