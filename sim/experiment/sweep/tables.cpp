#include "sim/experiment/sweep/tables.hpp"

#include <fmt/format.h>

#include "sim/config/output.hpp"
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
std::vector<Metric> with_passed(std::vector<Metric> metrics) {
  metrics.insert(metrics.begin(), {"passed", Metric::Kind::yes_or_no, "", "", {}});
  return metrics;
}

std::string runs_header(const SweepPlan& plan, std::span<const Metric> metrics) {
  std::string header = leading_cells(plan.keys()) + "seed,outcome,digest";
  for (const Metric& metric : metrics) {
    header += "," + csv_cell(metric.name);
  }
  return header + ",passed,note\n";
}

std::string summary_header(const SweepPlan& plan, std::span<const Metric> metrics) {
  std::string header = leading_cells(plan.keys()) + "point,baseline,runs,lost";
  for (const Metric& metric : metrics) {
    for (const char* figure :
         {"n", "mean", "low", "high", "median", "diff_n", "diff", "diff_low", "diff_high"}) {
      header += "," + csv_cell(fmt::format("{}_{}", metric.name, figure));
    }
  }
  return header + "\n";
}

std::string sample_mean_cells(const SampleMean& mean) {
  return fmt::format(",{}{}", mean.n, number_cells(std::array{mean.value, mean.low, mean.high}));
}

/// In a read-only folder, it drops what it is given.
class TableFile {
 public:
  TableFile(const SweepFolder& folder, std::string_view name) {
    if (!folder.is_read_only()) {
      text_ = std::make_unique<TextFile>(output_.emplace(folder.path() / name, any_file).draft());
    }
  }

  void write(std::string_view text) {
    if (text_) {
      text_->write(text);
    }
  }
  void close() {
    if (text_) {
      text_->close();
    }
  }
  void commit() const {
    if (output_) {
      output_->commit();
    }
  }

 private:
  std::optional<OutputFile> output_;
  std::unique_ptr<TextFile> text_;
};

class TableWriter {
 public:
  TableWriter(SweepFolder& folder, RunStore& store, std::size_t seeds, WorstRuns worst)
      : plan_(folder.plan()),
        store_(store),
        is_read_only_(folder.is_read_only()),
        worst_(std::move(worst)),
        runs_(folder, "runs.csv"),
        points_(folder, "summary.csv"),
        metrics_(with_passed(store.metric_columns(seeds).list())) {
    worst_.require_among(measured());
    summary_.keys = plan_.keys();
    summary_.points = plan_.size();
    summary_.seeds = seeds;
    summary_.asked_seeds = store.settings().seeds;
    const std::string& chosen = store.settings().baseline;
    baselines_ =
        chosen.empty() ? std::vector<std::size_t>(plan_.size(), 1) : plan_.baselines(chosen);
    summary_.baseline = chosen.empty() ? point_name(plan_.keys(), plan_.point(1).labels) : chosen;
  }

  SweepSummary write(std::size_t summarised_points) {
    runs_.write(runs_header(plan_, measured()));
    points_.write(summary_header(plan_, metrics_));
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
    runs_.commit();
    points_.commit();
    summary_.worst = worst_.list(plan_);
    for (const std::size_t point : worst_.points()) {
      if (!is_read_only_) {
        plan_.write_point_file(point);
      } else if (!plan_.has_point_file(point)) {
        summary_.caveat = "Some commands lack their files; merge a copy that can be written.";
      }
    }
    return summary_;
  }

 private:
  std::span<const Metric> measured() const { return std::span(metrics_).subspan(1); }

  std::string metric_cells(const RunRecord& run) const {
    std::vector<double> values = run.metrics;
    for (const Metric& metric : measured().subspan(values.size())) {
      values.push_back(run.metric(metric.name));
    }
    return number_cells(values);
  }

  /// Returns how many were lost.
  std::size_t write_runs(const PointSummary& point) {
    const std::string labels = leading_cells(point.labels);
    ClaimTally tally;
    std::size_t lost = 0;
    store_.for_each_run(point.point, summary_.seeds, [&](std::uint64_t seed, const RunRecord& run) {
      runs_.write(fmt::format("{}{},{},{}{},{:d},{}\n", labels, seed, run.outcome, run.digest,
                              metric_cells(run), run.passed(), csv_cell(run.note())));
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
    std::vector<double> values = store_.column(point, summary_.seeds, metric.name, kUndefined);
    if (metric.kind == Metric::Kind::yes_or_no &&
        (rate_of(values).n > 0 || metric.name == metrics_.front().name)) {
      return store_.column(point, summary_.seeds, metric.name, 0);
    }
    return values;
  }

  SweepPlan& plan_;
  RunStore& store_;
  bool is_read_only_;
  WorstRuns worst_;
  TableFile runs_;
  TableFile points_;
  std::vector<Metric> metrics_;
  std::vector<std::size_t> baselines_;
  SweepSummary summary_;
};

}  // namespace

SweepSummary write_tables(SweepFolder& folder, RunStore& store, std::size_t seeds, WorstRuns worst,
                          std::size_t summarised_points) {
  store.list_points(folder.plan());
  return TableWriter(folder, store, seeds, std::move(worst)).write(summarised_points);
}

}  // namespace fuseloop
