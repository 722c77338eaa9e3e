// A run folder, read back. A later version may behave differently, so simulating its scenario again
// serves only if that gives the stored digest. Otherwise the folder's own records are shown.
#pragma once

#include "sim/playback/playback.hpp"

namespace fuseloop {

/// Everything here throws InputError.
class StoredRun {
 public:
  static bool is_in(const std::filesystem::path& folder);
  static std::filesystem::path scenario_file(const std::filesystem::path& folder);

  explicit StoredRun(std::filesystem::path folder);

  const RunResult& result() const { return result_; }

  struct Showing {
    std::shared_ptr<RunSource> source;
    std::string caveat;  ///< What it lacks, and why. Empty if the run was repeated.
  };
  /// `scenario` is the folder's. The source is a Playback if the run was repeated.
  Showing show(const Scenario& scenario) const;

 private:
  std::filesystem::path folder_;
  RunResult result_;
};

}  // namespace fuseloop
