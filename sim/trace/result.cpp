#include "sim/trace/result.hpp"

#include <algorithm>
#include <stdexcept>

#include "sim/trace/json.hpp"

namespace fuseloop {
namespace {

Json metric_json(const Metric& metric) {
  if (!metric.value) {
    return nullptr;
  }
  return metric.kind == Metric::Kind::real ? Json(*metric.value) : Json(std::llrint(*metric.value));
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
  Json json{{"scenario", scenario},
            {"seed", seed},
            {"outcome", name_of(outcome)},
            {"passed", passed()},
            {"digest", digest},
            {"sim_time", sim_time},
            {"wall_time", wall_time},
            {"metrics", Json::object()},
            {"expectations", Json::array()}};
  for (const Metric& entry : metrics) {
    json["metrics"][std::string(entry.name)] = metric_json(entry);
  }
  for (const auto& [claim, observed, met] : verdicts) {
    json["expectations"].push_back({{"claim", claim}, {"observed", observed}, {"passed", met}});
  }
  return json_text(json);
}

}  // namespace fuseloop
