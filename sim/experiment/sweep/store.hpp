// The results of a sweep, or of one shard of it. Each run is committed as it is added.
#pragma once

#include "sim/experiment/run_record.hpp"
#include "sim/experiment/sweep/plan.hpp"

namespace fuseloop {

/// What may change from one call of a sweep to the next.
struct SweepSettings {
  std::size_t seeds = 0;
  std::size_t shards = 0;  ///< 0 if it was never split.
  std::string baseline;    ///< "KEY=VALUE,KEY=VALUE"; empty if none was chosen.

  /// Takes the larger count of seeds, and whatever else `newer` has.
  void update(const SweepSettings& newer);
};

class RunStore {
 public:
  using Visit = std::function<void(std::uint64_t seed, const RunRecord&)>;

  /// Throws InputError if the file belongs to another sweep.
  RunStore(const std::filesystem::path& file, const SweepPlan& plan, SweepDatabase::Access access);

  const SweepSettings& settings() const { return settings_; }
  void update(const SweepSettings& newer);

  /// Replaces a lost run, and never a finished one.
  void add(std::size_t point, std::uint64_t seed, const RunRecord& record);
  void absorb(RunStore& other);
  /// Writes the table `points`, with a column for each varied key.
  void list_points(SweepPlan& plan);

  /// Sets the flag of each seed that is stored, counting from the plan's first.
  void mark_stored(std::size_t point, bool count_lost, std::vector<bool>& flags);
  /// In order of seed.
  void for_each_run(std::size_t point, const Visit& visit);
  /// One metric, or `passed`, in order of seed. Lost runs get `if_lost`.
  std::vector<double> column(std::size_t point, std::string_view name, double if_lost);

 private:
  void create(const SweepIdentity& identity);
  void adopt_metrics(SweepDatabase::Access access);

  SweepDatabase database_;
  std::uint64_t first_seed_;
  bool has_runs_ = true;  // Not so if a writer was killed before it made the table.
  SweepSettings settings_;
  std::string select_;  // Of every run, as a RunRecord.
};

}  // namespace fuseloop
