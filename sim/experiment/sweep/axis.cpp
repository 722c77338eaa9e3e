#include "sim/experiment/sweep/axis.hpp"

#include <fmt/format.h>

#include "fusion/core/random.hpp"
#include "sim/config/field_reader.hpp"
#include "sim/config/input_error.hpp"
#include "sim/config/toml.hpp"
#include "sim/metrics/expectation.hpp"

namespace fuseloop {
namespace {

double rounded_to(double value, int decimals) {
  return std::strtod(fmt::format("{:.{}f}", value, decimals).c_str(), nullptr) + 0.0;
}

int decimals_of(double value) {
  int decimals = 0;
  while (rounded_to(value, decimals) != value) {
    ++decimals;
  }
  return decimals;
}

std::vector<Value> parse_values(std::string_view key, std::string_view text, const Value& origin) {
  const bool is_range =
      split_outside_brackets(text, ',').size() == 1 && split_outside_brackets(text, ':').size() > 1;
  std::vector<Value> values;
  for (const std::string_view part : split_outside_brackets(text, is_range ? ':' : ',')) {
    if (part.empty()) {
      throw InputError("a value is missing");
    }
    values.push_back(parse_toml_value(key, part, origin.source));
  }
  if (!is_range) {
    return values;
  }
  Row range;
  read_field(Field::Tuple{&range, range_columns()}, {std::move(values), origin.source});
  return range_values(range, origin);
}

}  // namespace

SweepAxis parse_axis(std::string_view text) {
  const Value origin{{}, std::make_shared<const Source>(Source{"--vary", {}, kSweepLayer})};
  const std::size_t equals = text.find('=');
  const std::string key(trim_spaces(text.substr(0, equals)));
  try {
    if (equals == std::string_view::npos) {
      throw InputError("must be KEY=A,B,C or KEY=FROM:TO:STEP");
    }
    return {key, parse_values(key, text.substr(equals + 1), origin), origin.place()};
  } catch (const InputError& error) {
    throw InputError(fmt::format("--vary {:.100}: {}", text, error.what()));
  }
}

std::vector<Column> range_columns() {
  return {{"from", kAnyBound}, {"to", kAnyBound}, {"step", kAnyBound}};
}

std::vector<Value> range_values(const Row& range, const Value& origin) {
  constexpr double kRoundingSlack = 1e-6;
  const double from = range[0];
  const double step = range[2];
  const double steps = std::floor((range[1] - from) / step + kRoundingSlack);
  if (step == 0 || steps < 0) {
    throw InputError(fmt::format("steps of {} never lead from {} to {}", step, from, range[1]));
  }
  if (steps >= kMostPoints) {
    throw InputError(fmt::format("a sweep may have at most {} points", kMostPoints));
  }
  const int decimals = std::max(decimals_of(from), decimals_of(step));
  std::vector<Value> values(static_cast<std::size_t>(steps) + 1, {{}, origin.source, origin.line});
  for (std::size_t i = 0; i < values.size(); ++i) {
    values[i].content = rounded_to(from + static_cast<double>(i) * step, decimals);
  }
  return values;
}

std::vector<double> stratified_values(double low, double high, std::size_t count,
                                      std::string_view key, std::uint64_t seed) {
  RandomStream random(seed, key);
  std::vector<double> values;
  for (std::size_t part = 0; part < count; ++part) {
    const auto index = static_cast<double>(part);
    values.push_back(low + (high - low) * (index + random.uniform()) / static_cast<double>(count));
    // std::shuffle differs between standard libraries.
    std::swap(values.back(), values[static_cast<std::size_t>(random.uniform() * (index + 1))]);
  }
  return values;
}

std::vector<std::string_view> split_outside_brackets(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  std::size_t start = 0;
  int depth = 0;
  char quote = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (quote != 0) {
      at += quote == '"' && letter == '\\' ? 1 : 0;
      quote = letter == quote ? '\0' : quote;
    } else if (letter == '"' || letter == '\'') {
      quote = letter;
    } else if (letter == '[' || letter == '{') {
      ++depth;
    } else if (letter == ']' || letter == '}') {
      --depth;
    } else if (letter == separator && depth == 0) {
      parts.push_back(trim_spaces(text.substr(start, at - start)));
      start = at + 1;
    }
  }
  parts.push_back(trim_spaces(text.substr(start)));
  return parts;
}

std::string label_of(const Value& value) {
  const auto* text = value.as<std::string>();
  return text != nullptr ? *text : inline_toml(value);
}

}  // namespace fuseloop
