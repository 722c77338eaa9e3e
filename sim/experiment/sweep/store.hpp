// The results of a sweep, or of one shard of it. Each run is committed as it is added.
#pragma once

#include "sim/experiment/run_record.hpp"
#include "sim/experiment/sweep/plan.hpp"

namespace fuseloop {

/// What may change from one call of a sweep to the next.
struct SweepSettings {
  std::size_t seeds = 0;
  std::size_t shards = 0;  ///< Among which the last seeds were split, or 0.
  std::string baseline;    ///< "KEY=VALUE,KEY=VALUE"; empty if none was chosen.

  /// Takes the larger count of seeds with its shards, and whatever else `newer` has.
  void update(const SweepSettings& newer);
};

class RunStore {
 public:
  using Visit = std::function<void(std::uint64_t seed, const RunRecord&)>;

  /// Throws InputError if the file belongs to another sweep.
  RunStore(const std::filesystem::path& file, const SweepPlan& plan, SweepDatabase::Access access);

  const SweepSettings& settings() const { return settings_; }
  void update(const SweepSettings& newer);
  /// Asks for fewer seeds from now on. The runs of the others stay stored.
  void lower_seeds(std::size_t seeds);
  /// Whether its tables have ever been written.
  bool was_finished() const { return was_finished_; }

  /// Replaces a lost run, and never a finished one.
  void add(std::size_t point, std::uint64_t seed, const RunRecord& record);
  void absorb(RunStore& other);
  /// Writes the table `points`, with a column for each varied key.
  void list_points(SweepPlan& plan);

  /// Sets the flag of each seed that is stored, counting from the plan's first.
  void mark_stored(std::size_t point, bool count_lost, std::vector<bool>& flags);

  // These read the first `seeds` seeds, in order.
  MetricColumns metric_columns(std::size_t seeds);
  void for_each_run(std::size_t point, std::size_t seeds, const Visit& visit);
  /// One metric, or `passed`. Lost runs get `if_lost`.
  std::vector<double> column(std::size_t point, std::size_t seeds, std::string_view name,
                             double if_lost);

 private:
  void create(const SweepIdentity& identity);
  void adopt_metrics(SweepDatabase::Access access);
  void save_settings();
  RunRecord record_in(const SweepDatabase::Result& row);

  SweepDatabase database_;
  std::uint64_t first_seed_;
  bool has_runs_ = true;  // Not so if a writer was killed before it made the table.
  bool has_component_metrics_ = false;
  bool was_finished_ = false;
  SweepSettings settings_;
  std::string select_;  // Of every run, as a RunRecord.
};

}  // namespace fuseloop
