// A sweep's inputs, frozen: every point as a resolved scenario, with copies of the files that they
// name. Runs read nothing else, so editing a scenario cannot reach a sweep that has begun.
#pragma once

#include "sim/experiment/sweep/database.hpp"
#include "sim/experiment/sweep/design.hpp"
#include "sim/experiment/sweep/frozen_files.hpp"

namespace fuseloop {

/// Results may be mixed only where both of these agree.
struct SweepIdentity {
  std::string inputs;
  std::string build;

  static SweepIdentity stored_in(SweepDatabase& database);
  void store_in(SweepDatabase& database) const;
  bool operator==(const SweepIdentity&) const = default;
};

struct PlanPoint {
  std::vector<std::string> labels;
  std::string scenario;  ///< As TOML.
  Time duration{};
};

class SweepPlan {
 public:
  static constexpr std::string_view kFile = "plan.sqlite";

  /// Checks every point of `design`, and writes the plan to the new `folder`. Throws InputError.
  /// Returns the notes on its points.
  static std::vector<std::string> freeze(const SweepDesign& design, ScenarioLoader& loader,
                                         const std::filesystem::path& folder);

  explicit SweepPlan(std::filesystem::path folder);

  const std::filesystem::path& folder() const { return folder_; }
  const SweepIdentity& identity() const { return identity_; }
  const std::vector<std::string>& keys() const { return keys_; }
  std::size_t size() const { return size_; }
  std::uint64_t first_seed() const { return first_seed_; }

  /// Points count from 1.
  PlanPoint point(std::size_t number);
  /// The same for a plan of this build. Throws InputError if the point has been edited.
  PlanPoint point_to_run(std::size_t number);
  /// Only for a plan of this build.
  FrozenFiles files() { return {folder_, database_}; }
  /// As match_baselines.
  std::vector<std::size_t> baselines(std::string_view values);
  /// In a few words, how `other` differs.
  std::string difference_from(SweepPlan& other);

  std::string run_name(std::size_t number, std::uint64_t seed);
  /// It runs the point's file.
  std::string repeat_command(std::size_t number, std::uint64_t seed) const;
  /// These throw InputError if such a file is there, and has been edited.
  bool has_point_file(std::size_t number);
  void write_point_file(std::size_t number);
  void require_unedited_point_files();

 private:
  std::filesystem::path point_file(std::size_t number) const;

  std::filesystem::path folder_;
  SweepDatabase database_;
  SweepIdentity identity_;
  std::vector<std::string> keys_;
  std::size_t size_;
  std::uint64_t first_seed_;
};

}  // namespace fuseloop
