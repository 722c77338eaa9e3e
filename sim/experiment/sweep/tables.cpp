#include "sim/experiment/sweep/tables.hpp"

#include <fmt/format.h>

#include "sim/experiment/sweep/statistics.hpp"
#include "sim/storage/text_file.hpp"

namespace fuseloop {
namespace {

/// Each with a comma after it. A negative number is no formula, and must stay a number.
std::string leading_cells(const std::vector<std::string>& texts) {
  std::string cells;
  for (const std::string& text : texts) {
    cells += label_number(text) ? text : csv_cell(text);
    cells += ',';
  }
  return cells;
}

/// Each with a comma before it.
std::string number_cells(std::span<const double> numbers) {
  std::string cells;
  for (const double number : numbers) {
    cells += std::isnan(number) ? "," : fmt::format(",{}", number + 0.0);
  }
  return cells;
}

/// Passing is summarised like any other rate.
std::vector<Metric> summarised_metrics() {
  std::vector<Metric> metrics{{"passed", Metric::Kind::yes_or_no, "", "", {}}};
  metrics.insert(metrics.end(), known_metrics().begin(), known_metrics().end());
  return metrics;
}

std::string runs_header(const SweepPlan& plan) {
  std::string header = leading_cells(plan.keys()) + "seed,outcome,digest";
  for (const Metric& metric : known_metrics()) {
    header += fmt::format(",{}", metric.name);
  }
  return header + ",passed,note\n";
}

std::string summary_header(const SweepPlan& plan) {
  std::string header = leading_cells(plan.keys()) + "point,baseline,runs,lost";
  for (const Metric& metric : summarised_metrics()) {
    header += fmt::format(
        ",{0}_n,{0}_mean,{0}_low,{0}_high,{0}_median,{0}_diff_n,{0}_diff,{0}_diff_low,{0}_diff_"
        "high",
        metric.name);
  }
  return header + "\n";
}

std::string sample_mean_cells(const SampleMean& mean) {
  return fmt::format(",{}{}", mean.n, number_cells(std::array{mean.value, mean.low, mean.high}));
}

/// A table takes its name once it is whole. What a killed writer left, or a link, goes first.
TextFile draft_of(const std::filesystem::path& folder, const std::string& table) {
  remove(folder / ("." + table));
  return TextFile(folder / ("." + table));
}

class TableWriter {
 public:
  TableWriter(const std::filesystem::path& folder, SweepPlan& plan, RunStore& store,
              WorstRuns worst)
      : folder_(folder),
        plan_(plan),
        store_(store),
        worst_(std::move(worst)),
        runs_(draft_of(folder, "runs.csv")),
        points_(draft_of(folder, "summary.csv")) {
    summary_.keys = plan.keys();
    summary_.points = plan.size();
    summary_.seeds = store.settings().seeds;
    const std::string& chosen = store.settings().baseline;
    baselines_ = chosen.empty() ? std::vector<std::size_t>(plan.size(), 1) : plan.baselines(chosen);
    summary_.baseline = chosen.empty() ? point_name(plan.keys(), plan.point(1).labels) : chosen;
  }

  SweepSummary write(std::size_t summarised_points) {
    runs_.write(runs_header(plan_));
    points_.write(summary_header(plan_));
    for (std::size_t number = 1; number <= plan_.size(); ++number) {
      PointSummary point{number, baselines_[number - 1], plan_.point(number).labels, {}};
      const std::size_t lost = write_runs(point);
      write_point(point, lost);
      if (number <= summarised_points) {
        summary_.first_points.push_back(std::move(point));
      }
    }
    runs_.close();
    points_.close();
    for (const std::string name : {"runs.csv", "summary.csv"}) {
      rename(folder_ / ("." + name), folder_ / name);
    }
    summary_.worst = worst_.list(plan_);
    return summary_;
  }

 private:
  /// Returns how many were lost.
  std::size_t write_runs(const PointSummary& point) {
    const std::string labels = leading_cells(point.labels);
    ClaimTally tally;
    std::size_t lost = 0;
    store_.for_each_run(point.point, [&](std::uint64_t seed, const RunRecord& run) {
      runs_.write(fmt::format("{}{},{},{}{},{:d},{}\n", labels, seed, run.outcome, run.digest,
                              number_cells(run.metrics), run.passed(), csv_cell(run.note())));
      tally.add(run);
      worst_.consider(point.point, seed, run);
      lost += run.lost() ? 1U : 0U;
      summary_.failed += run.passed() ? 0U : 1U;
    });
    summary_.lost += lost;
    summary_.failed_points += tally.any_fails() ? 1U : 0U;
    return lost;
  }

  void write_point(PointSummary& point, std::size_t lost) {
    points_.write(fmt::format("{}{},{},{},{}", leading_cells(point.labels), point.point,
                              point.baseline, summary_.seeds, lost));
    for (const Metric& metric : metrics_) {
      const MetricSummary& figures = point.metrics.emplace_back(summarise(point, metric));
      points_.write(sample_mean_cells(figures.mean) + number_cells({&figures.median, 1}) +
                    sample_mean_cells(figures.difference));
    }
    points_.write("\n");
  }

  MetricSummary summarise(const PointSummary& point, const Metric& metric) {
    const bool is_rate = metric.kind == Metric::Kind::yes_or_no;
    const std::vector<double> values = sample(point.point, metric);
    MetricSummary figures{metric.name,
                          metric.unit,
                          is_rate ? rate_of(values) : mean_of(values),
                          median_of(values),
                          {}};
    if (point.point != point.baseline) {
      const auto compare = is_rate ? paired_rate_difference : paired_mean_difference;
      figures.difference = compare(values, sample(point.baseline, metric));
    }
    return figures;
  }

  /// A lost run counts against a rate, unless the finished runs show that there is no such rate.
  std::vector<double> sample(std::size_t point, const Metric& metric) {
    std::vector<double> values = store_.column(point, metric.name, kUndefined);
    if (metric.kind == Metric::Kind::yes_or_no &&
        (rate_of(values).n > 0 || metric.name == metrics_.front().name)) {
      return store_.column(point, metric.name, 0);
    }
    return values;
  }

  std::filesystem::path folder_;
  SweepPlan& plan_;
  RunStore& store_;
  WorstRuns worst_;
  TextFile runs_;
  TextFile points_;
  std::vector<Metric> metrics_ = summarised_metrics();
  std::vector<std::size_t> baselines_;
  SweepSummary summary_;
};

}  // namespace

SweepSummary write_tables(const std::filesystem::path& folder, SweepPlan& plan, RunStore& store,
                          WorstRuns worst, std::size_t summarised_points) {
  store.list_points(plan);
  return TableWriter(folder, plan, store, std::move(worst)).write(summarised_points);
}

}  // namespace fuseloop
