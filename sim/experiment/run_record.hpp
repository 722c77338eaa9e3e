// What an experiment keeps of one run, also of one that never finished.
#pragma once

#include "sim/scenario/scenario.hpp"

namespace fuseloop {

/// An expectation that one run did not meet.
struct MissedClaim {
  std::size_t expectation = 0;  ///< Its place in the scenario.
  std::string claim;
  std::string observed;
  double share = 1;

  std::string text() const { return "expected " + claim + ", actual " + observed; }
};

/// One that a component adds. Its name has a dot.
struct ComponentMetric {
  std::string name;
  Metric::Kind kind = Metric::Kind::real;
  std::string unit;
  double value = kUndefined;
};

struct RunRecord {
  std::string outcome;          ///< An Outcome's name; or crashed, hung or error.
  std::string digest;           ///< Empty if the run was lost.
  std::vector<double> metrics;  ///< In the order of known_metrics(); kUndefined for no value.
  std::vector<MissedClaim> misses;
  std::string why_lost;
  std::string checkpoints;  ///< Only for regression tests.
  double wall_time = 0;
  std::vector<ComponentMetric> component_metrics;

  static RunRecord of(const Scenario& scenario, const RunResult& result);
  static RunRecord of_lost_run(std::string outcome, std::string why);

  bool lost() const { return digest.empty(); }
  bool passed() const { return !lost() && misses.empty(); }
  /// Of either sort. It is kUndefined if this run has none of that name.
  double metric(std::string_view name) const;
  /// Why it did not pass.
  std::string note() const;

  std::string to_bytes() const;
  static RunRecord from_bytes(std::string_view bytes);
};

/// Every metric that a run has, without values.
const std::vector<Metric>& known_metrics();

/// The metrics of many runs, without values: the known ones, then the components' in order of name.
class MetricColumns {
 public:
  void add(const std::vector<ComponentMetric>& metrics);
  std::vector<Metric> list() const;

 private:
  std::map<std::string, ComponentMetric> of_components_;
};

/// Throws InputError if `count` seeds from `first` pass the largest.
void check_seed_range(std::uint64_t first, std::size_t count);

std::string misses_to_json(const std::vector<MissedClaim>& misses);
std::vector<MissedClaim> misses_from_json(std::string_view text);

/// Judges the expectations of one scenario over all its seeds.
class ClaimTally {
 public:
  void add(const RunRecord& record);

  /// The runs that met the expectation behind `miss`. A lost run meets none.
  std::size_t held(const MissedClaim& miss) const;
  /// Whether that is too few for its share.
  bool fails(const MissedClaim& miss) const;
  bool any_fails() const;

 private:
  std::size_t runs_ = 0;
  std::size_t lost_ = 0;
  std::map<std::size_t, std::pair<MissedClaim, std::size_t>> misses_;  // The first, and how many.
};

}  // namespace fuseloop
