// What a run's localiser was given, to be given to another.
#pragma once

#include <variant>

#include "sim/run/run.hpp"

namespace fuseloop::test {

struct Deliveries final : Recorder {
  std::vector<Vec2> landmarks;
  std::vector<std::variant<OdometryReading, LandmarkScan>> readings;
  std::vector<LandmarkScan> scans;
  std::vector<Diagnosis> diagnoses;
  RunResult result;

  Deliveries(const Scenario& scenario, std::uint64_t seed) {
    result = run_scenario(scenario, seed, std::array<Recorder*, 1>{this});
  }

  void record_landmarks(std::span<const Vec2> points) override {
    landmarks.assign(points.begin(), points.end());
  }
  void record_odometry(const OdometryReading& reading) override { readings.emplace_back(reading); }
  void record_scan(const LandmarkScan& scan) override {
    readings.emplace_back(scan);
    scans.push_back(scan);
  }
  void record_diagnosis(const Diagnosis& diagnosis) override { diagnoses.push_back(diagnosis); }

  void play_to(Localizer& localizer) const {
    for (const auto& reading : readings) {
      std::visit([&](const auto& each) { localizer.observe(each); }, reading);
    }
  }
};

}  // namespace fuseloop::test
