#include "sim/experiment/sweep/design.hpp"

#include <map>
#include <ranges>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "sim/config/input_error.hpp"
#include "sim/config/spelling.hpp"
#include "sim/config/toml.hpp"
#include "sim/run/run.hpp"

namespace fuseloop {
namespace {

constexpr std::size_t kMostBadPoints = 10;
constexpr std::size_t kMostSweepNotes = 10;
constexpr std::size_t kMostAxes = 100;
constexpr std::size_t kMostValues = 2'000'000;

std::vector<std::string> labels_of(const std::vector<Value>& values) {
  std::vector<std::string> labels(values.size());
  std::ranges::transform(values, labels.begin(), label_of);
  return labels;
}

void add_new_notes(std::vector<std::string>& notes, const std::vector<std::string>& more) {
  for (const std::string& note : more) {
    if (notes.size() < kMostSweepNotes && std::ranges::count(notes, note) == 0) {
      notes.push_back(note);
    }
  }
}

/// Each with the index of its key.
using WantedLabels = std::vector<std::pair<std::size_t, std::string>>;

WantedLabels parse_labels(std::string_view values, std::span<const std::string> keys,
                          std::span<const std::string> example) {
  const auto source = std::make_shared<const Source>(Source{"baseline", {}, 0});
  WantedLabels wanted;
  for (const std::string_view assignment : split_outside_brackets(values, ',')) {
    const std::size_t equals = assignment.find('=');
    const auto key = std::ranges::find(keys, trim_spaces(assignment.substr(0, equals)));
    if (equals == std::string_view::npos || key == keys.end()) {
      throw InputError(fmt::format(
          R"(baseline "{}": must be KEY=VALUE for one or more of the varied keys, as in "{}")",
          assignment, point_name(keys, example)));
    }
    const Value value = parse_toml_value(*key, trim_spaces(assignment.substr(equals + 1)), source);
    wanted.emplace_back(key - keys.begin(), label_of(value));
  }
  return wanted;
}

}  // namespace

std::size_t SweepDesign::add(SweepAxis axis, std::optional<std::size_t> dimension) {
  const auto refuse_if = [&](bool wrong, const std::string& reason) {
    if (wrong) {
      throw InputError(fmt::format("{}: {:.100}: {}", axis.place, axis.key, reason));
    }
  };
  const std::size_t length = axis.values.size();
  // A key names a column in SQL, which a zero byte would end.
  refuse_if(
      axis.key.empty() || axis.key.size() > kLongestKey || axis.key.find('\0') != std::string::npos,
      "must be a scenario key, as in robot.max_speed");
  refuse_if(axis.key == "seed" || axis.key == "seeds",
            "every point gets the same seeds; give --seeds and --first-seed");
  // Whatever the case, since SQLite's columns ignore that.
  const auto is_same = [&](const std::string& key) { return is_same_word(key, axis.key); };
  refuse_if(std::ranges::any_of(keys(), is_same), "is varied twice");
  refuse_if(axes_.size() == kMostAxes, fmt::format("a sweep may vary at most {} keys", kMostAxes));
  values_ += length;
  refuse_if(values_ > kMostValues,
            fmt::format("all keys together may have at most {} values", kMostValues));
  if (dimension) {
    refuse_if(
        length != lengths_[*dimension],
        fmt::format("has {} values, but is zipped to a key with {}", length, lengths_[*dimension]));
  } else {
    refuse_if(size_ * length > kMostPoints,
              fmt::format("a sweep may have at most {} points", kMostPoints));
    size_ *= length;
    lengths_.push_back(length);
  }
  return axes_.emplace_back(std::move(axis), dimension.value_or(lengths_.size() - 1)).second;
}

std::vector<std::string> SweepDesign::keys() const {
  std::vector<std::string> keys(axes_.size());
  std::ranges::transform(axes_, keys.begin(), [](const auto& axis) { return axis.first.key; });
  return keys;
}

std::vector<Value> SweepDesign::values_at(std::size_t index) const {
  std::vector<std::size_t> digits(lengths_.size());
  for (std::size_t dimension = lengths_.size(); dimension-- > 0;) {
    digits[dimension] = index % lengths_[dimension];
    index /= lengths_[dimension];
  }
  std::vector<Value> values;
  values.reserve(axes_.size());
  for (const auto& [axis, dimension] : axes_) {
    values.push_back(axis.values[digits[dimension]]);
  }
  return values;
}

Value SweepDesign::document_with(const std::vector<Value>& values) const {
  Value document = document_;
  for (std::size_t axis = 0; axis < values.size(); ++axis) {
    assign(document, axes_[axis].first.key, values[axis]);
  }
  for (std::size_t axis = 0; axis + 1 < values.size(); ++axis) {
    const SweepAxis& varied = axes_[axis].first;
    if (!includes(value_at(document, varied.key, values[axis]), values[axis])) {
      throw InputError(fmt::format(
          "{}: {}: a later varied key overwrites it, so its rows would be labelled wrongly",
          varied.place, varied.key));
    }
  }
  return document;
}

std::vector<std::string> SweepDesign::for_each_point(ScenarioLoader& loader,
                                                     const Visit& visit) const {
  const std::vector<std::string> varied = keys();
  std::vector<std::string> messages;
  std::vector<std::string> problems;
  std::vector<std::string> notes;
  for (std::size_t index = 0, bad = 0; index < size_ && bad < kMostBadPoints; ++index) {
    const std::vector<Value> values = values_at(index);
    const std::vector<std::string> labels = labels_of(values);
    Scenario scenario;
    try {
      scenario = loader.bind(document_with(values), "point");
      check_scenario(scenario, scenario.seed);
    } catch (const InputError& error) {
      ++bad;
      if (std::ranges::count(messages, error.what()) == 0) {
        const std::string where =
            fmt::format("\n    at point {}: {}", index + 1, point_name(varied, labels));
        problems.push_back(messages.emplace_back(error.what()) + (varied.empty() ? "" : where));
      }
    }
    if (problems.empty()) {
      add_new_notes(notes, scenario.resolved.notes);
      visit(labels, scenario);
    }
  }
  if (!problems.empty()) {
    throw InputError(fmt::to_string(fmt::join(problems, "\n")));
  }
  return notes;
}

std::vector<std::size_t> SweepDesign::baselines(std::string_view values) const {
  return match_baselines(values, keys(), size_,
                         [&](std::size_t number) { return labels_of(values_at(number - 1)); });
}

std::vector<std::size_t> match_baselines(std::string_view values, std::span<const std::string> keys,
                                         std::size_t points, const LabelsAt& labels_at) {
  const WantedLabels wanted = parse_labels(values, keys, labels_at(1));
  std::map<std::vector<std::string>, std::size_t> candidates;
  for (std::size_t number = 1; number <= points; ++number) {
    std::vector<std::string> labels = labels_at(number);
    if (std::ranges::all_of(wanted,
                            [&](const auto& one) { return labels[one.first] == one.second; })) {
      candidates.emplace(std::move(labels), number);
    }
  }
  if (candidates.empty()) {
    throw InputError(fmt::format("baseline \"{}\": the sweep has no such point", values));
  }

  // The candidates agree on the named keys, and on any that are zipped to those.
  const std::vector<std::string>& shared = candidates.begin()->first;
  std::vector<bool> is_shared(keys.size());
  for (std::size_t key = 0; key < keys.size(); ++key) {
    is_shared[key] = std::ranges::all_of(
        candidates, [&](const auto& candidate) { return candidate.first[key] == shared[key]; });
  }
  std::vector<std::size_t> baselines(points, std::ranges::min(std::views::values(candidates)));
  for (std::size_t number = 1; number <= points; ++number) {
    std::vector<std::string> labels = labels_at(number);
    for (std::size_t key = 0; key < keys.size(); ++key) {
      labels[key] = is_shared[key] ? shared[key] : labels[key];
    }
    if (const auto match = candidates.find(labels); match != candidates.end()) {
      baselines[number - 1] = match->second;
    }
  }
  return baselines;
}

std::string point_name(std::span<const std::string> keys, std::span<const std::string> labels) {
  std::string name;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    name += fmt::format("{}{}={}", i == 0 ? "" : ", ", keys[i], labels[i]);
  }
  return keys.empty() ? "the scenario" : name;
}

}  // namespace fuseloop
