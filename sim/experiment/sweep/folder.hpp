// The right to write a sweep folder: all of it, or one shard's own store. No SQLite file ever has
// two writers, which a shared file system could not keep apart.
#pragma once

#include "sim/config/output.hpp"
#include "sim/experiment/sweep/plan.hpp"
#include "sim/experiment/sweep/shard.hpp"

namespace fuseloop {

class SweepFolder {
 public:
  static bool holds_sweep(const std::filesystem::path& folder);

  /// Creates it if need be. Throws InputError if it is in use, or holds anything but a sweep.
  SweepFolder(std::filesystem::path path, std::optional<Shard> shard);
  SweepFolder(const SweepFolder&) = delete;
  SweepFolder& operator=(const SweepFolder&) = delete;
  /// Leaves nothing behind if it never got a plan.
  ~SweepFolder();

  /// Freezes `design` as the plan or, if there is one, throws InputError unless they are the same.
  /// Returns the notes on its points.
  std::vector<std::string> adopt(const SweepDesign& design, ScenarioLoader& loader);
  SweepPlan& plan();
  /// Any build may read the stored runs, but only the one that began the sweep may add to them.
  bool is_of_this_build();
  void require_this_build();

  /// Such a sweep can still be summarised.
  bool is_read_only() const { return is_read_only_; }
  void require_writable() const;

  const std::filesystem::path& path() const { return path_; }
  const std::optional<Shard>& shard() const { return shard_; }
  std::filesystem::path whole_store() const { return path_ / "sweep.sqlite"; }
  /// The one that this process may write. Empty in a read-only folder.
  std::filesystem::path own_store() const;
  std::vector<std::filesystem::path> shard_stores() const;

 private:
  void lock();

  std::filesystem::path path_;
  std::optional<Shard> shard_;
  ParentFolders parents_;
  bool is_read_only_ = false;
  int lock_file_ = -1;
  std::optional<SweepPlan> plan_;
};

}  // namespace fuseloop
