#include "render/text/sweep_text.hpp"

#include <algorithm>
#include <span>

#include <fmt/format.h>

namespace fuseloop {
namespace {

constexpr std::size_t kPrintedPoints = 12;
constexpr std::string_view kFigureLine = "  {:>5} {:>7}  {:<31} {:<10} {}";

std::string interval_text(const SampleMean& mean, std::string_view sign = "") {
  const auto number = [&](double value) {
    return fmt::format("{}{:.4g}", value > 0 ? sign : "", value);
  };
  if (std::isnan(mean.low)) {
    return mean.n == 0 ? "" : number(mean.value);
  }
  return fmt::format("{} [{}, {}]", number(mean.value), number(mean.low), number(mean.high));
}

std::string legend_line(const PointSummary& point, const SweepSummary& summary) {
  std::string line = fmt::format("  {:>5}", point.point);
  for (std::size_t i = 0; i < summary.keys.size(); ++i) {
    line += printable(fmt::format("  {}={}", summary.keys[i], point.labels[i]));
  }
  return line + (point.point == point.baseline ? "  (baseline)\n"
                                               : fmt::format("  (against {})\n", point.baseline));
}

std::string figure_line(std::size_t point, const MetricSummary& metric, const Style& style) {
  const std::string difference = interval_text(metric.difference, "+");
  const bool excludes_zero = metric.difference.low > 0 || metric.difference.high < 0;
  std::string line = fmt::format(kFigureLine, point, metric.mean.n, interval_text(metric.mean),
                                 metric.mean.n > 0 ? fmt::format("{:.4g}", metric.median) : "",
                                 excludes_zero ? style.bold(difference + " *") : difference);
  return line.erase(line.find_last_not_of(' ') + 1) + "\n";
}

std::string metric_block(std::span<const PointSummary> points, std::size_t index,
                         const Style& style) {
  if (std::ranges::all_of(points, [&](const auto& at) { return at.metrics[index].mean.n == 0; })) {
    return "";
  }
  const MetricSummary& first = points.front().metrics[index];
  std::string text = style.bold(printable(first.name)) +
                     (first.unit.empty() ? "\n" : fmt::format(" ({})\n", printable(first.unit)));
  for (const PointSummary& point : points) {
    text += figure_line(point.point, point.metrics[index], style);
  }
  return text;
}

std::string sweep_verdict(const SweepSummary& summary, const Style& style) {
  std::string text = sweep_size_text(summary.points, summary.seeds);
  if (summary.failed_points > 0) {
    text += "; " +
            style.bad(fmt::format("expectations fail at {} of the points", summary.failed_points));
  }
  if (summary.lost > 0) {
    text += "; " + style.bad(fmt::format("{} of the runs lost", summary.lost));
  }
  const std::string unfinished = summary.unfinished_text();
  return text + "\n" + (unfinished.empty() ? "" : style.bad(unfinished) + "\n");
}

}  // namespace

std::string sweep_text(const SweepSummary& summary, const Style& style) {
  const auto points =
      std::span(summary.first_points).first(std::min(kPrintedPoints, summary.first_points.size()));
  std::string text;
  if (!summary.keys.empty()) {
    text += style.bold("points") + "\n";
    for (const PointSummary& point : points) {
      text += legend_line(point, summary);
    }
    if (summary.points > points.size()) {
      text += fmt::format("  and {} more in summary.csv\n", summary.points - points.size());
    }
    text += "\n";
  }
  text += style.faint(fmt::format(kFigureLine, "point", "n", "mean [95% interval]", "median",
                                  "less its baseline (* excludes 0)"));
  text += "\n";
  for (std::size_t index = 0; index < points.front().metrics.size(); ++index) {
    text += metric_block(points, index, style);
  }
  text += "\n" + style.bold("worst runs") + "\n";
  for (const NotableRun& run : summary.worst) {
    text += "  " + notable_run_text(run);
  }
  text += summary.caveat.empty() ? "" : "  " + printable(summary.caveat) + "\n";
  return text + "\n" + sweep_verdict(summary, style);
}

std::string sweep_size_text(std::size_t points, std::size_t seeds) {
  return fmt::format("{}: {} x {}", count_text(points * seeds, "run"), count_text(points, "point"),
                     count_text(seeds, "seed"));
}

std::string notable_run_text(const NotableRun& run) {
  return printable(fmt::format("{}: {}\n    {}\n", run.name, run.reason, run.command));
}

}  // namespace fuseloop
