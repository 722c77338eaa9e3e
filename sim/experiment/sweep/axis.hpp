// The values that one key takes in a sweep. Everything here throws InputError.
#pragma once

#include "fusion/core/fields.hpp"
#include "sim/config/value.hpp"

namespace fuseloop {

inline constexpr std::size_t kMostPoints = 1'000'000;
inline constexpr int kSweepLayer = kOverrideLayer + 1;

struct SweepAxis {
  std::string key;
  std::vector<Value> values;
  std::string place;  ///< Where it was written.
};

/// From "KEY=A,B,C" or "KEY=FROM:TO:STEP".
SweepAxis parse_axis(std::string_view text);

/// From, to and step.
std::vector<Column> range_columns();
/// Both ends included, and as they would be typed: 0.3, not 0.30000000000000004. `origin` gives the
/// values their place.
std::vector<Value> range_values(const Row& range, const Value& origin);

/// One value from each of `count` equal parts of [low, high), in an order that `key` and `seed`
/// decide. Several such axes, zipped, are a Latin hypercube.
std::vector<double> stratified_values(double low, double high, std::size_t count,
                                      std::string_view key, std::uint64_t seed);

/// Splits at the separators that stand outside brackets and quotes, and trims the parts.
std::vector<std::string_view> split_outside_brackets(std::string_view text, char separator);

/// The value as --set would take it.
std::string label_of(const Value& value);

}  // namespace fuseloop
