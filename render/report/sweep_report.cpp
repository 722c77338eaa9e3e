#include <fmt/ranges.h>

#include "render/report/reports.hpp"
#include "render/scene/palette.hpp"
#include "render/scene/plot.hpp"
#include "render/text/sweep_text.hpp"

namespace fuseloop {
namespace {

/// Beyond these, a picture or a table no longer helps, and summary.csv has the rest.
constexpr std::size_t kMostCurves = palette::kSeries.size();
constexpr std::size_t kMostCompared = 16;

using Names = std::vector<std::string>;

std::size_t place_in(const Names& names, const std::string& name) {
  return static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
}

double number_in(const std::string& text) { return label_number(text).value_or(kUndefined); }

/// The values of one varied key, in the order of the plan.
struct SweptKey {
  std::string key;
  Names values;

  bool is_numeric() const {
    return values.size() > 1 && std::ranges::all_of(values, [](const std::string& value) {
             return label_number(value).has_value();
           });
  }
  double position(const std::string& value) const {
    return is_numeric() ? number_in(value) : static_cast<double>(place_in(values, value));
  }
  Scale scale() const {
    Scale numbers{key};
    for (const std::string& value : values) {
      numbers.include(number_in(value));
    }
    return is_numeric() ? numbers.padded() : Scale::of_categories(key, values);
  }
};

class SweepReporter {
 public:
  SweepReporter(const SweepSummary& summary, std::string_view name)
      : summary_(summary),
        points_(summary.first_points),
        page_(name,
              fmt::format(
                  "A sweep over {}.",
                  summary.keys.empty() ? "seeds" : fmt::to_string(fmt::join(summary.keys, ", ")))) {
    for (std::size_t key = 0; key < summary.keys.size(); ++key) {
      keys_.push_back(gather(summary.keys[key], [&](const auto& at) { return at.labels[key]; }));
    }
    // A curve runs along the longest of the keys, and by choice along a numeric one.
    along_ = static_cast<std::size_t>(
        std::ranges::max_element(
            keys_, {},
            [](const SweptKey& key) { return std::pair(key.is_numeric(), key.values.size()); }) -
        keys_.begin());
    x_ = keys_.empty() ? SweptKey{"", {"all seeds"}} : keys_[along_];
    series_ = gather("", [&](const auto& at) { return name_of(at, along_); }).values;
  }

  Page write() {
    page_.badges({{sweep_size_text(summary_.points, summary_.seeds)},
                  count_badge(summary_.failed_points, "points that miss an expectation"),
                  count_badge(summary_.lost, "runs lost")});
    if (const std::string unfinished = summary_.unfinished_text(); !unfinished.empty()) {
      page_.paragraph(unfinished);
    }
    if (summary_.points > points_.size()) {
      page_.paragraph(fmt::format("This shows the first {} points.", points_.size()));
    }
    page_.heading("Worst runs");
    std::vector<Page::Cells> rows;
    rows.reserve(summary_.worst.size());
    for (const auto& [name, reason, command] : summary_.worst) {
      rows.push_back({{name}, {reason}, {command, Page::Tone::code}});
    }
    page_.table({{"Run"}, {"Why"}, {"Command"}}, rows);
    if (!summary_.caveat.empty()) {
      page_.paragraph(summary_.caveat);
    }
    rows.clear();
    for (std::size_t metric = 0; metric < points_.front().metrics.size(); ++metric) {
      const MetricSummary& first = points_.front().metrics[metric];
      const Scale means = range_of(metric, &MetricSummary::mean, false);
      if (means.from < means.to || (means.from == means.to && points_.size() == 1)) {
        section(metric);
      } else if (means.from == means.to) {
        rows.push_back({{first.name}, {fmt::format("{:.4g} {}", means.to, first.unit)}});
      }
    }
    if (!rows.empty()) {
      page_.heading("The same at every point");
      page_.table({{"Metric"}, {"Mean"}}, rows);
    }
    return std::move(page_);
  }

 private:
  static Page::Cell count_badge(std::size_t count, std::string_view what) {
    return {fmt::format("{} {}", count, what), count > 0 ? Page::Tone::bad : Page::Tone::good};
  }

  SweptKey gather(std::string key,
                  const std::function<std::string(const PointSummary&)>& label) const {
    SweptKey gathered{std::move(key), {}};
    for (const PointSummary& point : points_) {
      if (place_in(gathered.values, label(point)) == gathered.values.size()) {
        gathered.values.push_back(label(point));
      }
    }
    return gathered;
  }

  /// Its last word, unless another key ends the same. Several whole keys fit on no axis.
  std::string short_name(const std::string& key) const {
    const std::string ending = key.substr(std::min(key.rfind('.'), key.size()));
    const auto alike = std::ranges::count_if(
        summary_.keys, [&](const std::string& other) { return other.ends_with(ending); });
    return summary_.keys.size() > 2 && alike == 1 ? ending.substr(1) : key;
  }

  std::string name_of(const PointSummary& point, std::optional<std::size_t> without = {}) const {
    Names parts;
    for (std::size_t key = 0; key < keys_.size(); ++key) {
      if (key != without) {
        parts.push_back(short_name(keys_[key].key) + "=" + point.labels[key]);
      }
    }
    return fmt::to_string(fmt::join(parts, ", "));
  }

  std::string title_of(std::size_t metric) const {
    const MetricSummary& first = points_.front().metrics[metric];
    return first.name + (first.unit.empty() ? "" : fmt::format(" ({})", first.unit));
  }

  Scale range_of(std::size_t metric, SampleMean MetricSummary::* part, bool with_interval) const {
    Scale scale;
    for (const PointSummary& point : points_) {
      const SampleMean& mean = point.metrics[metric].*part;
      scale.include(mean.value);
      if (with_interval) {
        scale.include(mean.low);
        scale.include(mean.high);
      }
    }
    return scale;
  }

  void section(std::size_t metric) {
    // It names files, and a component's metric may have any letters.
    std::string name = points_.front().metrics[metric].name;
    std::ranges::replace_if(
        name, [](unsigned char letter) { return std::isalnum(letter) == 0 && letter != '.'; }, '_');
    page_.heading(title_of(metric));
    page_.figure(name, curves(metric),
                 series_.size() > kMostCurves
                     ? fmt::format("Means and 95% intervals: the first {} of {} curves.",
                                   kMostCurves, series_.size())
                     : "Means over the seeds, and their 95% intervals.");
    if (keys_.size() == 2 && points_.size() > 1) {
      page_.figure(name + "-heat", heat_map(metric), "The mean at each pair of values.");
    }
    if (points_.size() > 1) {
      page_.figure(
          name + "-paired", comparisons(metric),
          fmt::format("Each point less its baseline, seed by seed, with the 95% interval.{}",
                      points_.size() > kMostCompared + 1
                          ? fmt::format(" These are the {} largest differences.", kMostCompared)
                          : ""));
    }
  }

  Canvas curves(std::size_t metric) const {
    const std::size_t count = std::min(series_.size(), kMostCurves);
    std::vector<LegendEntry> entries;
    entries.reserve(count);
    for (std::size_t series = 0; series < count; ++series) {
      entries.push_back({series_[series], {palette::kSeries[series], 2, series % 2 == 1}});
    }
    const double legend = count > 1 ? legend_height(entries, kPageWidth) : 0;
    Canvas canvas({kPageWidth, 260 + legend});
    Box box = canvas.bounds();
    if (count > 1) {
      draw_legend(canvas, cut_bottom(box, legend), entries);
    }
    Scale values = range_of(metric, &MetricSummary::mean, true).padded();
    values.title = title_of(metric);
    const Plot plot(canvas, box, x_.scale(), values);
    for (std::size_t series = 0; series < count; ++series) {
      // Side by side, the intervals do not hide one another.
      const Vec2 aside{3.5 * (2 * static_cast<double>(series) - static_cast<double>(count - 1)), 0};
      const Pen& pen = entries[series].pen;
      Points line;
      for (const PointSummary& point : points_) {
        const SampleMean& mean = point.metrics[metric].mean;
        if (name_of(point, along_) == series_[series] && mean.n > 0) {
          const double x = keys_.empty() ? 0 : x_.position(point.labels[along_]);
          line.push_back(plot({x, mean.value}) + aside);
          canvas.line({plot({x, mean.low}) + aside, plot({x, mean.high}) + aside}, {pen.ink, 1.4});
          canvas.dot(line.back(), 3.5, pen.ink);
        }
      }
      std::ranges::sort(line, {}, &Vec2::x);
      canvas.line(x_.is_numeric() ? line : Points{}, pen);
    }
    return canvas;
  }

  Canvas heat_map(std::size_t metric) const {
    const SweptKey& y = keys_[1 - along_];
    const Scale means = range_of(metric, &MetricSummary::mean, false);
    Canvas canvas({kPageWidth, 76 + std::min(32 * static_cast<double>(y.values.size()), 400.0)});
    Box box = canvas.bounds();
    draw_heat_key(canvas, cut_bottom(box, 20), fmt::format("{:.3g}", means.from),
                  fmt::format("{:.3g}", means.to));
    const Plot plot(canvas, box, Scale::of_categories(x_.key, x_.values),
                    Scale::of_categories(y.key, y.values));
    for (const PointSummary& point : points_) {
      if (const double mean = point.metrics[metric].mean.value; !std::isnan(mean)) {
        const Vec2 middle{static_cast<double>(place_in(x_.values, point.labels[along_])),
                          static_cast<double>(place_in(y.values, point.labels[1 - along_]))};
        const Box cell{plot(middle + Vec2{-0.5, 0.5}), plot(middle + Vec2{0.5, -0.5})};
        canvas.fill(cell.grown(-0.5), palette::heat(means.share(mean)));
        if (cell.size().x > 56 && cell.size().y > 16) {
          const Ink ink = means.share(mean) < 0.45 ? palette::kWhite : palette::kText;
          canvas.text(cell.centre(), fmt::format("{:.3g}", mean), {ink, 12, Align::centre});
        }
      }
    }
    return canvas;
  }

  /// The largest differences, in the order of the plan from the top down.
  std::vector<const PointSummary*> compared(std::size_t metric) const {
    std::vector<const PointSummary*> chosen;
    for (const PointSummary& point : points_) {
      if (point.metrics[metric].difference.n > 0) {
        chosen.push_back(&point);
      }
    }
    std::ranges::stable_sort(chosen, std::greater{}, [&](const PointSummary* point) {
      return std::abs(point->metrics[metric].difference.value);
    });
    chosen.resize(std::min(chosen.size(), kMostCompared));
    std::ranges::sort(chosen, std::greater{}, &PointSummary::point);
    return chosen;
  }

  Canvas comparisons(std::size_t metric) const {
    const std::vector<const PointSummary*> chosen = compared(metric);
    Names names(std::max<std::size_t>(chosen.size(), 1), "no seed has a value at both");
    std::ranges::transform(chosen, names.begin(), [&](const auto* at) { return name_of(*at); });
    Scale differences = range_of(metric, &MetricSummary::difference, true);
    differences.include(0);
    differences.title = "difference from " + summary_.baseline;
    const std::array<LegendEntry, 2> entries{{{"the interval excludes 0", {palette::kBlue, 2.4}},
                                              {"it does not", {palette::kSolid, 1.4}}}};
    Canvas canvas({kPageWidth, 62 + 20 * static_cast<double>(names.size())});
    Box box = canvas.bounds();
    draw_legend(canvas, cut_bottom(box, 20), entries);
    const Plot plot(canvas, box, differences.padded(), Scale::of_categories("", names));
    plot.upright(0, {palette::kText});
    for (std::size_t row = 0; row < chosen.size(); ++row) {
      const auto& [n, value, low, high] = chosen[row]->metrics[metric].difference;
      const Pen& pen = entries[low > 0 || high < 0 ? 0 : 1].pen;
      const auto y = static_cast<double>(row);
      canvas.line({plot({low, y}), plot({high, y})}, pen);
      canvas.dot(plot({value, y}), 3.5, pen.ink);
    }
    return canvas;
  }

  const SweepSummary& summary_;
  const std::vector<PointSummary>& points_;
  Page page_;
  std::vector<SweptKey> keys_;
  std::size_t along_ = 0;
  SweptKey x_;
  Names series_;
};

}  // namespace

Page sweep_report(const SweepSummary& summary, std::string_view name) {
  return SweepReporter(summary, name).write();
}

}  // namespace fuseloop
