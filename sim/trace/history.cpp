#include "sim/trace/history.hpp"

namespace fuseloop {

void History::name_signals(std::span<const Signal> signals) {
  for (const Signal& signal : signals) {
    columns_.emplace(signal.name, columns_.size());
  }
}

void History::add(Sample sample) {
  watch(sample);
  if (!newest_stays_) {
    samples_.pop_back();
  }
  const std::size_t bytes = sizeof(Sample) + std::span(sample.values).size_bytes() +
                            std::span(sample.bodies).size_bytes();
  if (samples_.size() * bytes > most_bytes_) {
    halve();
  }
  newest_stays_ = added_++ % stride_ == 0;
  samples_.push_back(std::move(sample));
}

void History::halve() {
  const std::size_t kept = (samples_.size() + 1) / 2;
  for (std::size_t index = 1; index < kept; ++index) {
    samples_[index] = std::move(samples_[2 * index]);
  }
  samples_.resize(kept);
  stride_ *= 2;
}

void History::watch(const Sample& sample) {
  if (const double clearance = value(sample, "truth.clearance"); clearance < least_clearance_) {
    least_clearance_ = clearance;
    closest_call_ = sample.time;
  }
}

void History::add(const Mark& mark) {
  if (marks_.size() < kMostMarks) {
    marks_.insert(std::ranges::upper_bound(marks_, mark.time, {}, &Mark::time), mark);
  }
}

double History::value(const Sample& sample, std::string_view signal) const {
  const auto column = columns_.find(signal);
  return column == columns_.end() ? kUndefined : sample.values[column->second];
}

Pose History::pose(const Sample& sample, const std::string& group) const {
  return {{value(sample, group + ".x"), value(sample, group + ".y")},
          value(sample, group + ".heading")};
}

std::span<const Sample> History::samples(Time from, Time until) const {
  return {std::ranges::lower_bound(samples_, from, {}, &Sample::time),
          std::ranges::upper_bound(samples_, until, {}, &Sample::time)};
}

std::vector<Vec2> History::series(std::string_view signal, Time from, Time until) const {
  std::vector<Vec2> points;
  for (const Sample& sample : samples(from, until)) {
    points.push_back({to_seconds(sample.time), value(sample, signal)});
  }
  return points;
}

Sample History::at(Time time) const {
  const auto next = std::ranges::upper_bound(samples_, time, {}, &Sample::time);
  if (next == samples_.begin() || next == samples_.end()) {
    return next == samples_.end() ? samples_.back() : *next;
  }
  Sample sample = *std::prev(next);
  const double share = to_seconds(time - sample.time) / to_seconds(next->time - sample.time);
  for (const std::string group : {"truth", "estimate"}) {
    const Pose moved = interpolated(pose(sample, group), pose(*next, group), share);
    sample.values[columns_.at(group + ".x")] = moved.position.x;
    sample.values[columns_.at(group + ".y")] = moved.position.y;
    sample.values[columns_.at(group + ".heading")] = moved.heading;
  }
  for (std::size_t body = 0; body < sample.bodies.size(); ++body) {
    if (std::optional<Pose>& now = sample.bodies[body]) {
      now = interpolated(*now, next->bodies[body].value_or(*now), share);
    }
  }
  sample.time = time;
  return sample;
}

}  // namespace fuseloop
