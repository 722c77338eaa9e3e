// The recorded result of a scenario, against which later runs are held.
#pragma once

#include "sim/experiment/regression/golden_inputs.hpp"
#include "sim/experiment/run_record.hpp"

namespace fuseloop {

using RunsBySeed = std::map<std::uint64_t, RunRecord>;

struct Golden {
  struct Tolerance {
    std::string metric;
    double value = 0;
  };

  std::string platform;
  Time checkpoint_step{};
  GoldenInputs inputs;                ///< Version 0.1.0 recorded none.
  std::vector<Tolerance> tolerances;  ///< A metric that has none is not checked.
  RunsBySeed runs;

  /// NAME.golden beside NAME.toml.
  static std::filesystem::path file_for(std::filesystem::path scenario);
  /// Other tools name their files .golden too.
  static bool is_in(const std::filesystem::path& file);
  static Time checkpoint_step_for(Time duration);

  /// Throws InputError.
  static Golden read(const std::filesystem::path& file);
  /// Keeps those tolerances of `previous` that a user has edited.
  static Golden record(RunsBySeed runs, GoldenInputs inputs, Time checkpoint_step,
                       const std::optional<Golden>& previous);
  /// Replaces `file` only once all is written. Throws InputError.
  void write(const std::filesystem::path& file) const;

  bool digests_comparable() const;
};

}  // namespace fuseloop
