#include "sim/experiment/regression/regression.hpp"

#include <set>

#include <fmt/format.h>

#include "sim/config/input_error.hpp"
#include "sim/experiment/identity.hpp"
#include "sim/experiment/regression/golden.hpp"
#include "sim/experiment/shell.hpp"
#include "sim/run/run.hpp"
#include "sim/trace/digest.hpp"

namespace fuseloop {
namespace {

/// One scenario under test.
class RegressionCase {
 public:
  /// Throws InputError.
  RegressionCase(std::filesystem::path file, ScenarioLoader& loader,
                 const RegressionOptions& options)
      : file_(std::move(file)),
        options_(&options),
        scenario_(loader.load(file_.string(), options.overrides)),
        seeds_(options.seeds.value_or(scenario_.seeds)) {
    check_seed_range(scenario_.seed, seeds_);
    check_scenario(scenario_, scenario_.seed);
    if (options.goldens != RegressionOptions::Goldens::ignore && exists(Golden::file_for(file_))) {
      golden_ = Golden::read(Golden::file_for(file_));
      refuse_to_drop_seeds(*golden_);
    }
  }

  const Scenario& scenario() const { return scenario_; }
  std::size_t seeds() const { return seeds_; }

  RunRecord perform(std::uint64_t seed) const {
    Checkpoints checkpoints(checkpoint_step());
    const std::array<Recorder*, 1> recorders{&checkpoints};
    const std::size_t wanted = golden_ || updating() ? 1 : 0;
    RunRecord record =
        RunRecord::of(scenario_, run_scenario(scenario_, seed, std::span(recorders).first(wanted)));
    record.checkpoints = checkpoints.text();
    return record;
  }

  void collect(std::uint64_t seed, RunRecord record) {
    tally_.add(record);
    runs_.emplace(seed, std::move(record));
  }

  /// Records the golden result, if that was asked for.
  TestedScenario conclude() const {
    TestedScenario report{file_.string(), {}, tolerated_misses(), {}};
    for (const auto& [seed, run] : runs_) {
      report.runs.push_back(
          {seed, run.wall_time, run.lost(), problems_of(seed, run), repeat_command(seed)});
    }
    if (updating()) {
      report.notes.push_back(report.lost() == 0 ? update_golden()
                                                : "nothing was recorded, since a run was lost");
    } else if (golden_) {
      note_what_was_not_compared(*golden_, report.notes);
    } else if (scenario_.expectations.empty()) {
      report.notes.emplace_back("no [[expect]] and no golden result: checked only that it runs");
    }
    return report;
  }

 private:
  bool updating() const { return options_->goldens == RegressionOptions::Goldens::update; }

  /// Only the scenario itself may have fewer seeds than were recorded.
  void refuse_to_drop_seeds(const Golden& golden) const {
    if (!updating() || (!options_->seeds && options_->overrides.empty())) {
      return;
    }
    for (const auto& [seed, run] : golden.runs) {
      if (seed < scenario_.seed || seed >= scenario_.seed + seeds_) {
        throw InputError(fmt::format(
            "{}: --update would drop the recorded seed {}; leave out --seeds and --first-seed",
            Golden::file_for(file_).string(), seed));
      }
    }
  }

  Time checkpoint_step() const {
    return golden_ && !updating() ? golden_->checkpoint_step
                                  : Golden::checkpoint_step_for(scenario_.duration);
  }

  std::string share_text(const MissedClaim& miss) const {
    return fmt::format("held in {} of {} seeds, and must in {:g}%", tally_.held(miss), seeds_,
                       100 * miss.share);
  }

  std::vector<std::string> tolerated_misses() const {
    std::set<std::string> notes;
    for (const auto& [seed, run] : runs_) {
      for (const MissedClaim& miss : run.misses) {
        if (!tally_.fails(miss)) {
          notes.insert(miss.claim + " " + share_text(miss));
        }
      }
    }
    return {notes.begin(), notes.end()};
  }

  std::vector<std::string> problems_of(std::uint64_t seed, const RunRecord& run) const {
    if (run.lost()) {
      return {run.outcome + ": " + run.why_lost};
    }
    std::vector<std::string> problems;
    for (const MissedClaim& miss : run.misses) {
      if (tally_.fails(miss)) {
        problems.push_back(miss.text() + (miss.share < 1 ? "; it " + share_text(miss) : ""));
      }
    }
    if (!golden_ || updating()) {
      return problems;
    }
    if (golden_->runs.contains(seed)) {
      std::ranges::move(golden_->differences(seed, run), std::back_inserter(problems));
    } else if (!options_->seeds && options_->overrides.empty()) {
      problems.emplace_back("the golden result lacks this seed; record it with --update");
    }
    return problems;
  }

  void note_what_was_not_compared(const Golden& golden, std::vector<std::string>& notes) const {
    if (!golden.digests_comparable()) {
      notes.push_back(fmt::format(
          "only outcomes and metrics were compared: the digests are from \"{}\", and this is "
          "\"{}\"",
          golden.platform, digest_platform()));
    }
    const auto is_new = [&](const auto& run) { return !golden.runs.contains(run.first); };
    if (const auto count = std::ranges::count_if(runs_, is_new); count > 0) {
      notes.push_back(fmt::format("the golden result lacks {} of these seeds", count));
    }
  }

  std::string update_golden() const {
    const std::filesystem::path file = Golden::file_for(file_);
    Golden::record(runs_, checkpoint_step(), golden_).write(file);
    return "recorded " + file.string();
  }

  std::string repeat_command(std::uint64_t seed) const {
    std::vector<std::string> words{"run", file_.string(), "--seed", std::to_string(seed)};
    for (const std::string& assignment : options_->overrides) {
      if (!assignment.starts_with("seed=")) {
        words.insert(words.end(), {"--set", assignment});
      }
    }
    return own_command(words);
  }

  std::filesystem::path file_;
  const RegressionOptions* options_;
  Scenario scenario_;
  std::size_t seeds_;
  std::optional<Golden> golden_;
  std::map<std::uint64_t, RunRecord> runs_;
  ClaimTally tally_;
};

/// By the place of the file in the list.
using RegressionCases = std::map<std::size_t, RegressionCase>;

void run_cases(RegressionCases& cases, const PoolOptions& pool) {
  std::vector<RunOrder> orders;
  for (const auto& [index, tested] : cases) {
    const Scenario& scenario = tested.scenario();
    for (std::size_t i = 0; i < tested.seeds(); ++i) {
      orders.push_back({index, scenario.seed + i, pool.time_limit(scenario.duration), nullptr});
    }
  }
  run_in_workers({orders.size(), [next = orders.begin()]() mutable { return *next++; },
                  [&](const RunOrder& order) { return cases.at(order.group).perform(order.seed); },
                  [&](const RunOrder& order, RunRecord record) {
                    cases.at(order.group).collect(order.seed, std::move(record));
                  }},
                 pool);
}

}  // namespace

TestReport test_scenarios(std::span<const std::filesystem::path> files, ScenarioLoader& loader,
                          const RegressionOptions& options, const PoolOptions& pool) {
  TestReport report{std::vector<TestedScenario>(files.size())};
  RegressionCases cases;
  for (std::size_t i = 0; i < files.size(); ++i) {
    try {
      cases.try_emplace(i, files[i], loader, options);
    } catch (const InputError& error) {
      report.scenarios[i] = {files[i].string(), error.what(), {}, {}};
    }
  }
  run_cases(cases, pool);
  for (const auto& [index, tested] : cases) {
    report.scenarios[index] = tested.conclude();
  }
  return report;
}

}  // namespace fuseloop
