#include "sim/experiment/sweep/store.hpp"

#include <set>
#include <utility>

#include <fmt/format.h>

#include "sim/config/input_error.hpp"

namespace fuseloop {
namespace {

constexpr std::string_view kRunColumns =
    "point INTEGER, seed INTEGER, outcome TEXT, digest TEXT, passed INTEGER, misses TEXT, "
    "why_lost TEXT, wall_time REAL";
constexpr int kFirstMetricColumn = 8;

/// The columns of a RunRecord, as a list in SQL. A metric's is `column_of` its name.
std::string record_columns(const std::function<std::string(std::string_view)>& column_of) {
  std::string columns = "point, seed, outcome, digest, passed, misses, why_lost, wall_time";
  for (const Metric& metric : known_metrics()) {
    columns += ", " + column_of(metric.name);
  }
  return columns;
}

constexpr const char* kComponentTable =
    "CREATE TABLE IF NOT EXISTS component_metrics (point INTEGER, seed INTEGER, name TEXT, "
    "kind INTEGER, unit TEXT, value REAL, PRIMARY KEY (point, seed, name)) WITHOUT ROWID";

/// From the columns name, kind, unit and value.
ComponentMetric component_metric_in(const SweepDatabase::Result& row) {
  return {row.text(0), static_cast<Metric::Kind>(row.whole(1)), row.text(2), row.real(3)};
}

}  // namespace

void SweepSettings::update(const SweepSettings& newer) {
  if (newer.seeds > seeds || (newer.seeds == seeds && newer.shards > 0)) {
    seeds = newer.seeds;
    shards = newer.shards;
  }
  baseline = newer.baseline.empty() ? baseline : newer.baseline;
}

RunStore::RunStore(const std::filesystem::path& file, const SweepPlan& plan,
                   SweepDatabase::Access access)
    : database_(file, access),
      first_seed_(plan.first_seed()),
      settings_{database_.whole_fact("seeds"), database_.whole_fact("shards"),
                database_.fact("baseline_values").value_or("")} {
  const SweepIdentity stored = SweepIdentity::stored_in(database_);
  if (stored.inputs.empty()) {
    has_runs_ = access == SweepDatabase::Access::write;
    if (has_runs_) {
      database_.transact([&] { create(plan.identity()); });
    }
  } else if (stored != plan.identity()) {
    throw InputError(file.string() +
                     ": comes from another scenario or build than this sweep; move it away");
  }
  adopt_metrics(access);
  has_component_metrics_ = database_.has_table("component_metrics");
  was_finished_ = database_.has_table("points");
}

RunRecord RunStore::record_in(const SweepDatabase::Result& row) {
  RunRecord record{row.text(2), row.text(3), {},          misses_from_json(row.text(5)),
                   row.text(6), {},          row.real(7), {}};
  for (int i = 0; std::cmp_less(i, known_metrics().size()); ++i) {
    record.metrics.push_back(row.real(kFirstMetricColumn + i));
  }
  if (has_component_metrics_) {
    database_.run(
        "SELECT name, kind, unit, value FROM component_metrics WHERE point = ? AND seed = ?",
        {row.whole(0), row.whole(1)},
        [&](const auto& own) { record.component_metrics.push_back(component_metric_in(own)); });
  }
  return record;
}

void RunStore::create(const SweepIdentity& identity) {
  database_.run(
      fmt::format("CREATE TABLE runs ({}, PRIMARY KEY (point, seed)) WITHOUT ROWID", kRunColumns));
  identity.store_in(database_);
}

// A store of an earlier version lacks the metrics that came later.
void RunStore::adopt_metrics(SweepDatabase::Access access) {
  std::set<std::string, std::less<>> stored;
  database_.run("SELECT name FROM pragma_table_info('runs')", {},
                [&](const auto& row) { stored.insert(row.text(0)); });
  const auto column_of = [&](std::string_view metric) -> std::string {
    if (!stored.contains(metric)) {
      if (access == SweepDatabase::Access::read) {
        return "NULL";
      }
      database_.run(fmt::format("ALTER TABLE runs ADD COLUMN {} REAL", sql_name(metric)));
    }
    return sql_name(metric);
  };
  database_.transact(
      [&] { select_ = fmt::format("SELECT {} FROM runs", record_columns(column_of)); });
}

void RunStore::update(const SweepSettings& newer) {
  settings_.update(newer);
  save_settings();
}

void RunStore::lower_seeds(std::size_t seeds) {
  settings_.seeds = std::min(settings_.seeds, seeds);
  save_settings();
}

void RunStore::save_settings() {
  database_.transact([&] {
    database_.set_fact("seeds", settings_.seeds);
    database_.set_fact("shards", settings_.shards);
    database_.set_fact("baseline_values", settings_.baseline);
  });
}

void RunStore::add(std::size_t point, std::uint64_t seed, const RunRecord& record) {
  static const std::string insert = fmt::format(
      "INSERT OR REPLACE INTO runs ({}) SELECT {} WHERE NOT EXISTS "
      "(SELECT 1 FROM runs WHERE point = ?1 AND seed = ?2 AND digest <> '')",
      record_columns(sql_name), sql_parameters(kFirstMetricColumn + known_metrics().size()));
  std::vector<SweepDatabase::Cell> cells{point,
                                         seed,
                                         record.outcome,
                                         record.digest,
                                         record.passed() ? 1.0 : 0.0,
                                         misses_to_json(record.misses),
                                         record.why_lost,
                                         record.wall_time};
  cells.insert(cells.end(), record.metrics.begin(), record.metrics.end());
  database_.transact([&] {
    database_.run(insert, cells);
    // They have a table of their own, since they differ from point to point.
    if (!record.component_metrics.empty() && !std::exchange(has_component_metrics_, true)) {
      database_.run(kComponentTable);
    }
    for (const auto& [name, kind, unit, value] : record.component_metrics) {
      database_.run("INSERT OR IGNORE INTO component_metrics VALUES (?, ?, ?, ?, ?, ?)",
                    {point, seed, name, static_cast<std::uint64_t>(kind), unit, value});
    }
  });
}

void RunStore::absorb(RunStore& other) {
  if (!other.has_runs_) {
    return;
  }
  database_.transact([&] {
    other.database_.run(other.select_, {}, [&](const auto& row) {
      add(row.whole(0), row.whole(1), other.record_in(row));
    });
  });
  was_finished_ = was_finished_ || other.was_finished_;
  // A baseline that was chosen for the whole is the newer one.
  SweepSettings settings = other.settings_;
  settings.update({0, 0, settings_.baseline});
  update(settings);
}

void RunStore::list_points(SweepPlan& plan) {
  std::string columns = "point INTEGER PRIMARY KEY";
  for (const std::string& key : plan.keys()) {
    columns += fmt::format(", {} NUMERIC", sql_name(key));
  }
  const std::string insert = fmt::format("INSERT OR IGNORE INTO points VALUES ({})",
                                         sql_parameters(1 + plan.keys().size()));
  database_.transact([&] {
    database_.run(fmt::format("CREATE TABLE IF NOT EXISTS points ({})", columns));
    for (std::size_t point = 1; point <= plan.size(); ++point) {
      const std::vector<std::string> labels = plan.point(point).labels;
      std::vector<SweepDatabase::Cell> cells{point};
      cells.insert(cells.end(), labels.begin(), labels.end());
      database_.run(insert, cells);
    }
  });
}

void RunStore::mark_stored(std::size_t point, bool count_lost, std::vector<bool>& flags) {
  if (!has_runs_) {
    return;
  }
  database_.run("SELECT seed, digest <> '' FROM runs WHERE point = ?", {point},
                [&](const auto& row) {
                  const std::size_t index = row.whole(0) - first_seed_;
                  if (index < flags.size() && (count_lost || row.whole(1) != 0)) {
                    flags[index] = true;
                  }
                });
}

MetricColumns RunStore::metric_columns(std::size_t seeds) {
  MetricColumns columns;
  if (has_component_metrics_) {
    database_.run("SELECT DISTINCT name, kind, unit, NULL FROM component_metrics WHERE seed < ?",
                  {first_seed_ + seeds},
                  [&](const auto& row) { columns.add({component_metric_in(row)}); });
  }
  return columns;
}

void RunStore::for_each_run(std::size_t point, std::size_t seeds, const Visit& visit) {
  database_.run(select_ + " WHERE point = ? AND seed < ? ORDER BY seed",
                {point, first_seed_ + seeds},
                [&](const auto& row) { visit(row.whole(1), record_in(row)); });
}

std::vector<double> RunStore::column(std::size_t point, std::size_t seeds, std::string_view name,
                                     double if_lost) {
  std::vector<SweepDatabase::Cell> cells{point, first_seed_ + seeds};
  std::string value = sql_name(name);
  if (name.find('.') != std::string_view::npos) {
    value =
        "(SELECT value FROM component_metrics WHERE point = ?1 AND seed = runs.seed AND name = ?3)";
    cells.emplace_back(std::string(name));
  }
  std::vector<double> values;
  values.reserve(seeds);
  database_.run(
      fmt::format("SELECT {}, digest = '' FROM runs WHERE point = ?1 AND seed < ?2 ORDER BY seed",
                  value),
      cells, [&](const auto& row) { values.push_back(row.whole(1) != 0 ? if_lost : row.real(0)); });
  return values;
}

}  // namespace fuseloop
