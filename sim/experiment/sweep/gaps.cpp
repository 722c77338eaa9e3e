#include "sim/experiment/sweep/gaps.hpp"

#include <fmt/format.h>

#include "sim/experiment/shell.hpp"
#include "sim/experiment/sweep/shard.hpp"

namespace fuseloop {
namespace {

struct ShardGap {
  std::size_t first_point = 0;
  std::uint64_t first_seed = 0;
  std::size_t runs = 0;
};

/// By the number of the shard.
std::map<std::size_t, ShardGap> find_gaps(const SweepPlan& plan, RunStore& store,
                                          std::size_t shards) {
  std::map<std::size_t, ShardGap> gaps;
  for (std::size_t point = 1; point <= plan.size(); ++point) {
    std::vector<bool> stored(store.settings().seeds);
    store.mark_stored(point, true, stored);
    for (std::size_t index = 0; index < stored.size(); ++index) {
      if (!stored[index]) {
        const Shard shard = Shard::of_run(point, index, plan.size(), shards);
        ++gaps.try_emplace(shard.number, point, plan.first_seed() + index).first->second.runs;
      }
    }
  }
  return gaps;
}

}  // namespace

std::size_t complete_seeds(const SweepPlan& plan, RunStore& store) {
  std::size_t seeds = store.settings().seeds;
  for (std::size_t point = 1; point <= plan.size() && seeds > 0; ++point) {
    std::vector<bool> stored(seeds);
    store.mark_stored(point, true, stored);
    seeds = static_cast<std::size_t>(std::ranges::find(stored, false) - stored.begin());
  }
  return seeds;
}

std::string gaps_text(const std::filesystem::path& folder, SweepPlan& plan, RunStore& store) {
  const std::size_t shards = std::max<std::size_t>(1, store.settings().shards);
  std::size_t missing = 0;
  std::string lines;
  for (const auto& [number, gap] : find_gaps(plan, store, shards)) {
    missing += gap.runs;
    lines += fmt::format("\n    {} lacks {}, from {}",
                         shards > 1 ? "shard " + Shard{number, shards}.text() : "the sweep",
                         gap.runs, plan.run_name(gap.first_point, gap.first_seed));
  }
  return fmt::format(
      "{}: {} of {} runs are missing{}\nThis does them, here or with --shard or --slurm: {}",
      folder.string(), missing, plan.size() * store.settings().seeds, lines,
      own_command({"sweep", folder.string()}));
}

}  // namespace fuseloop
