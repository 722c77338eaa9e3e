#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace fuseloop {

struct SlurmRequest {
  std::filesystem::path folder;  ///< A sweep with its plan frozen, which every node can reach.
  std::size_t shards = 1;
  std::optional<std::size_t> cores;          ///< For each shard.
  std::vector<std::string> site_options;     ///< For sbatch, one word each.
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
