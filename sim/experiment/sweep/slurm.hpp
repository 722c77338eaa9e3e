#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace fuseloop {

/// What the user passes on to sbatch.
struct SiteOptions {
  std::vector<std::string> words;  ///< For both jobs.
  std::string throttle;            ///< As in "%10", from an --array; or empty.

  /// Throws InputError for an --array that is not all `shards`, or a --wrap.
  static SiteOptions parse(const std::vector<std::string>& words, std::size_t shards);
};

struct SlurmRequest {
  std::filesystem::path folder;  ///< A sweep with its plan frozen, which every node can reach.
  std::size_t shards = 1;
  std::optional<std::size_t> cores;  ///< For each shard.
  SiteOptions site;
  std::vector<std::string> shard_arguments;  ///< Further ones for `sweep`.
  std::vector<std::string> merge_arguments;
};

struct SlurmJobs {
  std::string array;
  std::string merge;
};

/// Submits an array of shards, and a merge that runs once they have ended, well or not. Throws
/// InputError if sbatch is missing or refuses.
SlurmJobs submit_to_slurm(const SlurmRequest& request);

}  // namespace fuseloop
