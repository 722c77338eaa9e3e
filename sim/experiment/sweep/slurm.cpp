#include "sim/experiment/sweep/slurm.hpp"

#include <array>
#include <cstdio>

#include <fmt/format.h>

#include "sim/config/input_error.hpp"
#include "sim/experiment/shell.hpp"

namespace fuseloop {
namespace {

using Words = std::vector<std::string>;

Words operator+(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

/// Slurm reads the whole path of a log as a pattern.
std::string log_option(const std::string& folder, std::string_view pattern) {
  std::string option = "--output=";
  for (const char letter : folder) {
    if (letter == '\\') {
      throw InputError(folder + ": Slurm cannot log to a path that has a backslash");
    }
    option.append(letter == '%' ? 2 : 1, letter);
  }
  return option.append("/slurm/").append(pattern);
}

/// Returns the job's id, or throws with `advice`.
std::string call_sbatch(const Words& options, std::string_view advice) {
  // That variable would make the merge an array too.
  const std::string command =
      "unset SBATCH_ARRAY_INX; " + shell_line(Words{"sbatch", "--parsable"} + options) + " 2>&1";
  std::string output;
  FILE* pipe = popen(command.c_str(), "r");
  for (std::array<char, 256> part{};
       pipe != nullptr && std::fgets(part.data(), part.size(), pipe) != nullptr;) {
    output += part.data();
  }
  const bool accepted = pipe != nullptr && pclose(pipe) == 0;
  // Warnings come first; the last line is "ID" or "ID;CLUSTER".
  output.erase(output.find_last_not_of('\n') + 1);
  const std::string last_line = output.substr(output.rfind('\n') + 1);
  std::string id = last_line.substr(0, last_line.find_first_not_of("0123456789"));
  if (!accepted || id.empty()) {
    throw InputError(fmt::format("--slurm: sbatch failed: {}\n    {}", output, advice));
  }
  return id;
}

std::string throttle_in(const std::string& array, std::size_t shards) {
  const std::string tasks = array.substr(0, array.find('%'));
  if (!tasks.empty() && tasks != fmt::format("1-{}", shards)) {
    throw InputError(fmt::format(
        "--sbatch: the array {0:.60} must be the shards 1-{1}, as in --sbatch=--array=1-{1}%10",
        array, shards));
  }
  return array.substr(tasks.size());
}

}  // namespace

SiteOptions SiteOptions::parse(const std::vector<std::string>& words, std::size_t shards) {
  SiteOptions site;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string& word = words[i];
    const bool is_long = word.starts_with("--");
    const std::string name = word.substr(0, is_long ? word.find('=') : 2);
    if (name == "--wrap") {
      throw InputError("--sbatch=--wrap: the jobs have commands of their own");
    }
    // sbatch takes any beginning of a long option that is unique.
    if (name != "-a" &&
        !(name.starts_with("--ar") && std::string_view("--array").starts_with(name))) {
      site.words.push_back(word);
    } else if (word != name) {
      site.throttle = throttle_in(word.substr(name.size() + (is_long ? 1 : 0)), shards);
    } else if (++i < words.size()) {
      site.throttle = throttle_in(words[i], shards);
    }
  }
  return site;
}

SlurmJobs submit_to_slurm(const SlurmRequest& request) {
  const std::string program = std::filesystem::read_symlink("/proc/self/exe");
  const std::string folder = canonical(request.folder);
  create_directories(request.folder / "slurm");
  const std::string job_name = "--job-name=" + program_name();
  // The site's options come after these, and so overrule them.
  const Words common{"--requeue", "--open-mode=append"};

  const std::string shard_script = fmt::format(
      R"(exec {} --shard "$SLURM_ARRAY_TASK_ID/{}" --jobs "${{SLURM_CPUS_PER_TASK:-1}}")",
      shell_line(Words{program, "sweep", folder} + request.shard_arguments), request.shards);
  Words array = common + Words{job_name + "-sweep", log_option(folder, "shard-%a.log")};
  if (request.cores) {
    array.push_back(fmt::format("--cpus-per-task={}", *request.cores));
  }
  SlurmJobs jobs;
  jobs.array = call_sbatch(
      array + request.site.words +
          Words{fmt::format("--array=1-{}{}", request.shards, request.site.throttle),
                "--wrap=" + shard_script},
      "Nothing was submitted. N must be below the site's MaxArraySize, 1001 by default.");

  const std::string merge_script =
      "exec " + shell_line(Words{program, "merge", folder} + request.merge_arguments);
  jobs.merge = call_sbatch(
      common + Words{job_name + "-merge", log_option(folder, "merge.log")} + request.site.words +
          Words{"--dependency=afterany:" + jobs.array, "--wrap=" + merge_script},
      fmt::format("The shards are job {}. When they are done: {}", jobs.array,
                  own_command({"merge", folder})));
  return jobs;
}

}  // namespace fuseloop
