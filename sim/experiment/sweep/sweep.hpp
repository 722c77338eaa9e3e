// A sweep in its folder: run what is missing, then write the tables. A process may die at any
// moment of this, and the next one goes on from there. Bad input throws InputError.
#pragma once

#include "sim/experiment/sweep/folder.hpp"
#include "sim/experiment/sweep/store.hpp"
#include "sim/experiment/sweep/worst_runs.hpp"
#include "sim/experiment/worker_pool.hpp"

namespace fuseloop {

inline constexpr std::size_t kMostRuns = 100'000'000;

/// How many points a SweepSummary holds, unless more are asked for. summary.csv has them all.
inline constexpr std::size_t kSummarisedPoints = 100;

/// Throws InputError if that is too many runs.
void check_sweep_size(std::size_t points, std::size_t seeds);

class Sweep {
 public:
  struct Options {
    std::optional<std::size_t> seeds;     ///< Without it, as many as before.
    std::optional<std::string> baseline;  ///< "KEY=VALUE,KEY=VALUE"; without it, as before.
    std::size_t shards = 0;               ///< Into how many it is about to be split, if any.
  };
  struct Counts {
    std::size_t runs = 0;  ///< Of the shard, if this is one.
    std::size_t reused = 0;
    std::size_t lost = 0;
  };

  /// `folder` must have its plan. The whole sweep takes in what its shards have stored.
  Sweep(SweepFolder& folder, const Options& options);

  const SweepSettings& settings() const { return store_.settings(); }

  /// Does the runs that are missing or were lost, and tells of each new loss at once.
  Counts run(ScenarioLoader& loader, const PoolOptions& pool,
             const std::function<void(const NotableRun&)>& on_loss);

  /// Names the runs that are missing.
  std::string gaps();
  /// Throws InputError with the gaps, unless all runs are stored or it was finished before it got
  /// more seeds. Then it has the seeds that are complete.
  SweepSummary finish(WorstRuns worst, std::size_t summarised_points = kSummarisedPoints);

 private:
  void gather_stores();
  void lower_seeds(std::size_t seeds);
  SweepSettings wanted_settings(const Options& options) const;
  bool is_ours(std::size_t point, std::size_t seed_index) const;
  std::vector<bool> finished_seeds(std::size_t point);
  Counts count_runs();
  std::function<RunOrder()> pending_orders(const PoolOptions& pool);

  SweepFolder& folder_;
  SweepPlan& plan_;
  RunStore store_;
  std::optional<RunStore> whole_;  // What a shard need not do again.
};

}  // namespace fuseloop
