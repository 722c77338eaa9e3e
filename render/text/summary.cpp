#include "render/text/summary.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace fuseloop {
namespace {

std::string headline(const RunResult& result, const Style& style) {
  const std::string_view outcome = name_of(result.outcome);
  return fmt::format(
      "{}, seed {}: {} after {:g} s\n", style.bold(printable(result.scenario)), result.seed,
      is_as_meant(result.outcome) ? style.good(outcome) : style.bad(outcome), result.sim_time);
}

}  // namespace

std::string metric_value_text(Metric::Kind kind, double value) {
  if (kind == Metric::Kind::yes_or_no) {
    return value > 0 ? "yes" : "no";
  }
  return fmt::format("{:.{}f}", value, kind == Metric::Kind::count ? 0 : 3);
}

std::string summary_text(const RunResult& result, const Style& style) {
  std::string text = headline(result, style);
  text += result.reason.empty() ? "\n" : fmt::format("  {}\n\n", printable(result.reason));
  for (const Metric& metric : result.metrics) {
    if (metric.value) {
      text += fmt::format("  {:<21}{:>10}{}{}\n", metric.name,
                          metric_value_text(metric.kind, *metric.value),
                          metric.unit.empty() ? "" : " ", metric.unit);
    }
  }

  text += result.verdicts.empty() ? "" : "\n";
  for (const auto& [claim, observed, passed] : result.verdicts) {
    text += fmt::format("  {}  {} {}\n", passed ? style.good("pass") : style.bad("FAIL"), claim,
                        style.faint("(" + observed + ")"));
  }

  const std::string speed =
      result.wall_time > 0 ? fmt::format(", {:.0f}x real time", result.sim_time / result.wall_time)
                           : "";
  return text + "\n" + style.faint("digest " + result.digest + speed) + "\n";
}

}  // namespace fuseloop
