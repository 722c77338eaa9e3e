#include "sim/log/log_scenario.hpp"

#include <fmt/format.h>

#include "sim/config/input_error.hpp"
#include "sim/config/toml.hpp"

namespace fuseloop {
namespace {

const Value* find_nested(const Value& document, std::initializer_list<std::string_view> keys) {
  const Value* value = &document;
  for (const std::string_view key : keys) {
    value = value != nullptr ? value->find(key) : nullptr;
  }
  return value;
}

/// The farthest sighting, but for a few far beyond the rest, such as a driver's code for no echo.
double range_in(const Log& log, const LandmarkSensorSpec& sensor) {
  constexpr double kLongestRange = 1000;  // The most that `max_range` takes.
  constexpr double kBulk = 0.95;
  constexpr double kFarthestOverBulk = 2;
  std::vector<double> distances;
  for (const LandmarkScan& scan : log.scans) {
    for (const auto [range, bearing] : scan.sightings) {
      const double distance = range / sensor.range_per_metre(bearing);
      if (0 < distance && distance <= kLongestRange) {
        distances.push_back(distance);
      }
    }
  }
  if (distances.empty()) {
    return 0;
  }
  std::ranges::sort(distances);
  const double bulk =
      distances[static_cast<std::size_t>(kBulk * static_cast<double>(distances.size() - 1))];
  return *std::prev(std::ranges::upper_bound(distances, kFarthestOverBulk * bulk));
}

}  // namespace

Value read_log_document(ScenarioLoader& loader, const std::filesystem::path& log_folder,
                        const std::optional<std::string>& config,
                        std::span<const std::string> overrides) {
  if (!is_directory(log_folder)) {
    throw InputError(log_folder.string() +
                     ": is not a folder; a log has landmarks.csv, odometry.csv and sightings.csv");
  }
  const Source defaults{"the defaults", {}, std::numeric_limits<int>::min()};
  Value document = parse_toml(config ? "[sensors.landmarks]" : "format = 1\n[sensors.landmarks]",
                              std::make_shared<const Source>(defaults));
  if (exists(log_folder / "scenario.toml")) {
    Value own = loader.read(log_folder / "scenario.toml");
    if (is_run_folder(log_folder)) {
      own.as<Value::Table>()->erase("expect");
    }
    if (!config) {
      merge(document, std::move(own));
    } else if (const Value* start = find_nested(own, {"robot", "start"})) {
      Value stated = *start;
      stated.is_default = false;  // The default under `config` may be another.
      assign(document, "robot.start", std::move(stated));
    }
  }
  if (config) {
    merge(document, loader.read(loader.bundle().find_scenario(*config)));
  }
  for (const std::string& assignment : overrides) {
    apply_override(document, assignment);
  }
  return document;
}

void complete_log_document(Value& document, const Scenario& scenario, const Log& log) {
  if (scenario.guess_is_start && find_nested(document, {"robot", "start"}) == nullptr) {
    apply_override(document, "localizer.start=unknown");
  }
  if (find_nested(document, {"sensors", "landmarks", "max_range"}) == nullptr) {
    const LandmarkSensorSpec sensor =
        scenario.assumed.landmark_sensor.value_or(LandmarkSensorSpec{});
    apply_override(document, fmt::format("sensors.landmarks.max_range={}",
                                         std::max(sensor.max_range, range_in(log, sensor))));
  }
}

}  // namespace fuseloop
