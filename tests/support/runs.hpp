// Runs a scenario that is written in the test, and keeps all its records.
#pragma once

#include <map>

#include <fmt/format.h>

#include "sim/scenario/loader.hpp"

namespace fuseloop::test {

/// `toml` needs no `format` line.
Scenario scenario_from(std::string_view toml, const std::vector<std::string>& overrides = {},
                       Registry registry = Registry::built_in());

struct Recording final : Recorder {
  RunResult result;
  std::vector<double> times;
  std::map<std::string, std::vector<double>> series;
  std::vector<Mark> marks;
  std::map<std::string, Grid> grids;
  std::vector<CameraFrame> images;

  void begin(std::span<const Signal> signals) override;
  void record_frame(const Frame& frame) override;
  void record_mark(const Mark& mark) override { marks.push_back(mark); }
  void record_image(const CameraFrame& frame) override { images.push_back(frame); }
  void record_grid(Time /*time*/, const Grid& grid) override { grids[grid.name] = grid; }

  /// The signal in the last frame at or before `time`.
  double at(const std::string& signal, double time) const;
  double last(const std::string& signal) const { return series.at(signal).back(); }
  /// kUndefined if it has no value.
  double metric(std::string_view name) const { return result.metric(name).value_or(kUndefined); }

 private:
  std::vector<std::vector<double>*> columns_;
};

Recording record(const Scenario& scenario);
inline Recording record(std::string_view toml, const std::vector<std::string>& overrides = {}) {
  return record(scenario_from(toml, overrides));
}

}  // namespace fuseloop::test
