#include "sim/experiment/sweep/sweep.hpp"

#include <fmt/format.h>

#include "sim/config/input_error.hpp"
#include "sim/config/toml.hpp"
#include "sim/experiment/interruption.hpp"
#include "sim/experiment/sweep/gaps.hpp"
#include "sim/experiment/sweep/tables.hpp"
#include "sim/run/run.hpp"

namespace fuseloop {
namespace {

constexpr std::string_view kHowToResume =
    "\n    The finished runs are kept, and the same command goes on from there.";

/// A worker binds a point once for all the seeds that it gets of it.
Worker::Perform point_runner(ScenarioLoader& loader, const std::filesystem::path& plan_folder,
                             const FrozenFiles& files) {
  return [&loader, plan_folder, &files, bound = std::size_t{0},
          scenario = std::make_shared<Scenario>()](const RunOrder& order) mutable {
    if (bound != order.group) {
      const std::string name = fmt::format("point-{}", order.group);
      const auto source = std::make_shared<const Source>(Source{name + ".toml", plan_folder});
      *scenario = loader.bind(parse_toml(*order.text, source), name);
      files.require_untouched(scenario->resolved);
      bound = order.group;
    }
    return RunRecord::of(*scenario, run_scenario(*scenario, order.seed));
  };
}

/// Another shard may be writing the same file just now, which must not end this one.
void offer_point_file(SweepPlan& plan, std::size_t point) {
  try {
    plan.write_point_file(point);
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch)
  }
}

}  // namespace

void check_sweep_size(std::size_t points, std::size_t seeds) {
  if (points * seeds > kMostRuns) {
    throw InputError(fmt::format("{} points with {} seeds: a sweep may have at most {} runs",
                                 points, seeds, kMostRuns));
  }
}

Sweep::Sweep(SweepFolder& folder, const Options& options)
    : folder_(folder),
      plan_(folder.plan()),
      store_(folder.own_store(), plan_, SweepDatabase::Access::write) {
  if (options.seeds || options.shards > 0 || folder.shard()) {
    folder.require_writable();
    folder.require_this_build();
  }
  if (!folder.shard()) {
    gather_stores();
    // A sweep that was asked for too much may take that back.
    if (options.seeds && *options.seeds < settings().seeds &&
        complete_seeds(plan_, store_) < settings().seeds) {
      lower_seeds(*options.seeds);
    }
  } else if (exists(folder.whole_store())) {
    store_.update(
        whole_.emplace(folder.whole_store(), plan_, SweepDatabase::Access::read).settings());
  }
  store_.update(wanted_settings(options));
}

void Sweep::gather_stores() {
  std::vector<std::filesystem::path> files = folder_.shard_stores();
  if (folder_.is_read_only() && exists(folder_.whole_store())) {
    files.insert(files.begin(), folder_.whole_store());
  }
  for (const std::filesystem::path& file : files) {
    RunStore other(file, plan_, SweepDatabase::Access::read);
    store_.absorb(other);
  }
}

void Sweep::lower_seeds(std::size_t seeds) {
  for (const std::filesystem::path& file : folder_.shard_stores()) {
    RunStore(file, plan_, SweepDatabase::Access::write).lower_seeds(seeds);
  }
  store_.lower_seeds(seeds);
}

SweepSettings Sweep::wanted_settings(const Options& options) const {
  const std::size_t seeds = options.seeds.value_or(settings().seeds);
  if (seeds == 0) {
    throw InputError(folder_.path().string() + ": has no runs yet; sweep it with --seeds N");
  }
  if (seeds < settings().seeds) {
    throw InputError(fmt::format("--seeds {}: {} already has {} seeds, and can only gain more",
                                 seeds, folder_.path().string(), settings().seeds));
  }
  check_sweep_size(plan_.size(), seeds);
  check_seed_range(plan_.first_seed(), seeds);
  if (options.baseline) {
    plan_.baselines(*options.baseline);  // A bad one is refused before it is stored.
  }
  const std::optional<Shard>& shard = folder_.shard();
  return {seeds, shard ? shard->count : options.shards, options.baseline.value_or("")};
}

bool Sweep::is_ours(std::size_t point, std::size_t seed_index) const {
  const Shard ours = folder_.shard().value_or(Shard{});
  return Shard::of_run(point, seed_index, plan_.size(), ours.count).number == ours.number;
}

std::vector<bool> Sweep::finished_seeds(std::size_t point) {
  std::vector<bool> finished(settings().seeds);
  store_.mark_stored(point, false, finished);
  if (whole_) {
    whole_->mark_stored(point, false, finished);
  }
  return finished;
}

Sweep::Counts Sweep::count_runs() {
  Counts counts;
  for (std::size_t point = 1; point <= plan_.size(); ++point) {
    const std::vector<bool> finished = finished_seeds(point);
    for (std::size_t index = 0; index < finished.size(); ++index) {
      if (is_ours(point, index)) {
        ++counts.runs;
        counts.reused += finished[index] ? 1U : 0U;
      }
    }
  }
  return counts;
}

std::function<RunOrder()> Sweep::pending_orders(const PoolOptions& pool) {
  return [this, &pool, order = RunOrder(), finished = std::vector<bool>(),
          next = std::size_t{0}]() mutable {
    while (true) {
      if (next == finished.size()) {
        finished = finished_seeds(++order.group);
        order.text.reset();
        next = 0;
      }
      const std::size_t index = next++;
      if (!finished[index] && is_ours(order.group, index)) {
        order.seed = plan_.first_seed() + index;
        break;
      }
    }
    if (!order.text) {
      PlanPoint point = plan_.point_to_run(order.group);
      order.text = std::make_shared<const std::string>(std::move(point.scenario));
      order.time_limit = pool.time_limit(point.duration);
    }
    return order;
  };
}

Sweep::Counts Sweep::run(ScenarioLoader& loader, const PoolOptions& pool,
                         const std::function<void(const NotableRun&)>& on_loss) {
  Counts counts = count_runs();
  if (counts.reused == counts.runs) {
    return counts;
  }
  folder_.require_writable();
  folder_.require_this_build();
  plan_.require_unedited_point_files();
  const FrozenFiles files = plan_.files();
  files.require_unedited();
  const auto collect = [&](const RunOrder& order, const RunRecord& record) {
    store_.add(order.group, order.seed, record);
    if (record.lost()) {
      ++counts.lost;
      offer_point_file(plan_, order.group);
      on_loss({plan_.run_name(order.group, order.seed), record.outcome + ": " + record.why_lost,
               plan_.repeat_command(order.group, order.seed)});
    }
  };
  try {
    run_in_workers({counts.runs - counts.reused, pending_orders(pool),
                    point_runner(loader, plan_.folder(), files), collect},
                   pool);
  } catch (const Interrupted& stop) {
    throw Interrupted(stop.signal, fmt::format("{}{}", stop.what(), kHowToResume));
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}{}", error.what(), kHowToResume));
  }
  return counts;
}

std::string Sweep::gaps() { return gaps_text(folder_.path(), plan_, store_); }

SweepSummary Sweep::finish(WorstRuns worst, std::size_t summarised_points) {
  const std::size_t seeds = complete_seeds(plan_, store_);
  if (seeds < settings().seeds && (seeds == 0 || !store_.was_finished())) {
    throw InputError(gaps());
  }
  SweepSummary summary = write_tables(folder_, store_, seeds, std::move(worst), summarised_points);
  if (!folder_.is_of_this_build()) {
    summary.caveat += summary.caveat.empty() ? "" : " ";
    summary.caveat += "Another build of fuseloop made these runs, so the commands may give others.";
  } else if (const auto edited = plan_.files().edited()) {
    summary.caveat =
        edited->string() + " has changed since these runs, so the commands may give others.";
  }
  return summary;
}

}  // namespace fuseloop
