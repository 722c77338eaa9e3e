// What the commands that do many runs share.
#pragma once

#include "cli/command.hpp"
#include "sim/experiment/worker_pool.hpp"

namespace fuseloop {

/// Throws InputError unless the option, if given, is from 1 to `most`.
std::optional<std::size_t> counted(std::string_view option, std::optional<std::int64_t> value,
                                   std::size_t most);

/// Shows progress on standard error, if that is a terminal, and wipes it at the end.
class ProgressBar {
 public:
  ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { say(""); }

  void show(std::size_t done, std::size_t total);
  /// Writes to standard error, terminal or not, in place of the bar.
  void say(std::string_view text);

 private:
  bool on_terminal_;
  bool visible_ = false;
  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
  double last_shown_ = 0;
};

struct BatchArguments {
  std::optional<std::int64_t> seed_count;
  std::optional<std::string> first_seed;
  std::vector<std::string> overrides;
  std::optional<std::int64_t> jobs;
  std::optional<double> timeout;
  bool json = false;

  /// `own`, followed by these.
  std::vector<Argument> after(std::vector<Argument> own);

  std::optional<std::size_t> seeds() const { return counted("--seeds", seed_count, kMostSeeds); }
  /// Those of --set, and the first seed.
  std::vector<std::string> assignments() const;
  PoolOptions pool(ProgressBar& bar) const;
};

}  // namespace fuseloop
