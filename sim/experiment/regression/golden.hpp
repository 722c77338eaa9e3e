// The recorded result of a scenario, against which later runs are held.
#pragma once

#include "sim/experiment/run_record.hpp"

namespace fuseloop {

struct Golden {
  std::string platform;
  Time checkpoint_step{};
  /// In the order of known_metrics(). A metric that was not yet known is kUndefined, and unchecked.
  std::vector<double> tolerances;
  std::map<std::uint64_t, RunRecord> runs;  ///< By seed.

  /// NAME.golden beside NAME.toml.
  static std::filesystem::path file_for(std::filesystem::path scenario);
  static Time checkpoint_step_for(Time duration);

  /// Throws InputError.
  static Golden read(const std::filesystem::path& file);
  /// Keeps those tolerances of `previous` that a user has edited.
  static Golden record(std::map<std::uint64_t, RunRecord> runs, Time checkpoint_step,
                       const std::optional<Golden>& previous);
  /// Replaces `file` only once all is written.
  void write(const std::filesystem::path& file) const;

  bool digests_comparable() const;
  /// One line for each way in which a finished run departs from that of `seed`.
  std::vector<std::string> differences(std::uint64_t seed, const RunRecord& actual) const;
};

}  // namespace fuseloop
