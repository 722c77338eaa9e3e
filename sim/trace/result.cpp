#include "sim/trace/result.hpp"

#include <algorithm>
#include <stdexcept>

#include <fmt/format.h>

#include "sim/trace/json.hpp"

namespace fuseloop {
namespace {

/// Of the whole run folder.
constexpr int kResultFormat = 1;

Json metric_json(const Metric& metric) {
  if (!metric.value) {
    return nullptr;
  }
  return metric.kind == Metric::Kind::real ? Json(*metric.value) : Json(std::llrint(*metric.value));
}

RunResult result_in(const Json& json, std::vector<Metric> metrics) {
  if (const int format = json.at("format"); format != kResultFormat) {
    throw std::invalid_argument(
        fmt::format("has format {}, but this program reads format {}", format, kResultFormat));
  }
  const auto* const outcome =
      std::ranges::find(kOutcomeNames, json.at("outcome").get<std::string>());
  if (outcome == kOutcomeNames.end()) {
    throw std::invalid_argument("has an unknown outcome");
  }
  for (const auto& [name, value] : json.at("metrics").items()) {
    const auto known = std::ranges::find(metrics, name, &Metric::name);
    Metric& metric = known != metrics.end() ? *known : metrics.emplace_back();
    metric.name = name;
    metric.value = value.is_null() ? std::nullopt : std::optional(value.get<double>());
  }
  std::vector<Verdict> verdicts;
  for (const Json& verdict : json.at("expectations")) {
    verdicts.push_back({verdict.at("claim"), verdict.at("observed"), verdict.at("passed")});
  }
  return {json.at("scenario"),
          json.at("seed"),
          static_cast<Outcome>(outcome - kOutcomeNames.begin()),
          json.at("digest"),
          json.at("sim_time"),
          json.at("wall_time"),
          std::move(metrics),
          std::move(verdicts),
          json.value("reason", "")};
}

}  // namespace

bool RunResult::passed() const { return std::ranges::all_of(verdicts, &Verdict::passed); }

std::optional<double> RunResult::metric(std::string_view name) const {
  const auto found = std::ranges::find(metrics, name, &Metric::name);
  if (found == metrics.end()) {
    throw std::out_of_range("there is no metric " + std::string(name));
  }
  return found->value;
}

std::string RunResult::to_json() const {
  Json json{{"format", kResultFormat},
            {"scenario", scenario},
            {"seed", seed},
            {"outcome", name_of(outcome)},
            {"reason", reason},
            {"passed", passed()},
            {"digest", digest},
            {"sim_time", sim_time},
            {"wall_time", wall_time},
            {"metrics", Json::object()},
            {"expectations", Json::array()}};
  for (const Metric& entry : metrics) {
    json["metrics"][entry.name] = metric_json(entry);
  }
  for (const auto& [claim, observed, met] : verdicts) {
    json["expectations"].push_back({{"claim", claim}, {"observed", observed}, {"passed", met}});
  }
  return json_text(json);
}

RunResult RunResult::from_json(std::string_view text, std::vector<Metric> metrics) {
  // Copying a value recurses through it, so what lies deeper than in a result is dropped.
  const auto is_shallow = [](int depth, Json::parse_event_t, const Json&) { return depth < 8; };
  try {
    return result_in(Json::parse(text, is_shallow), std::move(metrics));
  } catch (const Json::exception& error) {
    throw std::invalid_argument(fmt::format("is not the result of a run: {:.200}", error.what()));
  }
}

}  // namespace fuseloop
