#include "sim/trace/sweep_summary.hpp"

#include <charconv>

#include <fmt/format.h>

#include "sim/trace/json.hpp"

namespace fuseloop {
namespace {

Json sample_mean_json(const SampleMean& mean) {
  return {{"n", mean.n}, {"mean", mean.value}, {"low", mean.low}, {"high", mean.high}};
}

Json point_json(const PointSummary& point, const std::vector<std::string>& keys) {
  Json json{{"point", point.point}, {"baseline", point.baseline}, {"values", Json::object()}};
  for (std::size_t i = 0; i < keys.size(); ++i) {
    json["values"][keys[i]] = point.labels[i];
  }
  for (const MetricSummary& metric : point.metrics) {
    Json& entry = json["metrics"][metric.name] = sample_mean_json(metric.mean);
    entry["median"] = metric.median;
    entry["difference"] = sample_mean_json(metric.difference);
  }
  return json;
}

}  // namespace

std::optional<double> label_number(std::string_view label) {
  double number = kUndefined;
  const auto [stop, error] = std::from_chars(label.data(), label.data() + label.size(), number);
  const bool is_whole_label = error == std::errc() && stop == std::to_address(label.end());
  return is_whole_label && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

std::string SweepSummary::unfinished_text() const {
  return asked_seeds > seeds
             ? fmt::format(
                   "Of the {} seeds asked for, this has the {} that every point has finished.",
                   asked_seeds, seeds)
             : "";
}

std::string SweepSummary::to_json() const {
  Json json{{"points", points},
            {"seeds", seeds},
            {"asked_seeds", asked_seeds},
            {"runs", points * seeds},
            {"failed", failed},
            {"lost", lost},
            {"failed_points", failed_points},
            {"baseline", baseline},
            {"summary", Json::array()},
            {"worst", Json::array()}};
  for (const PointSummary& point : first_points) {
    json["summary"].push_back(point_json(point, keys));
  }
  for (const auto& [name, reason, command] : worst) {
    json["worst"].push_back({{"run", name}, {"reason", reason}, {"command", command}});
  }
  return json_text(json);
}

}  // namespace fuseloop
