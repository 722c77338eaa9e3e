#include "sim/experiment/regression/regression.hpp"

#include <ranges>
#include <set>

#include <fmt/format.h>

#include "sim/config/input_error.hpp"
#include "sim/experiment/identity.hpp"
#include "sim/experiment/regression/golden_comparison.hpp"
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
        scenario_(loader.load(file_.string(), options.overrides)) {
    const std::size_t count = options.seeds.value_or(scenario_.seeds);
    check_seed_range(scenario_.seed, count);
    check_scenario(scenario_, scenario_.seed);
    for (std::size_t i = 0; i < count; ++i) {
      seeds_.insert(scenario_.seed + i);
    }
    const std::filesystem::path recorded = Golden::file_for(file_);
    if (options.goldens != RegressionOptions::Goldens::ignore && exists(symlink_status(recorded))) {
      golden_ = Golden::read(recorded);
      if (updating() || !are_seeds_chosen()) {
        std::ranges::copy(std::views::keys(golden_->runs), std::inserter(seeds_, seeds_.end()));
      }
    }
    if (updating()) {
      inputs_ = golden_inputs(scenario_.resolved);
    }
  }

  const Scenario& scenario() const { return scenario_; }
  const std::set<std::uint64_t>& seeds() const { return seeds_; }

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

  /// Records the golden result, if that was asked for. Throws InputError.
  TestedScenario conclude() const {
    TestedScenario report{file_.string(), {}, scenario_.resolved.notes, {}, {}, {}};
    std::ranges::copy(tolerated_misses(), std::back_inserter(report.notes));
    for (const auto& [seed, run] : runs_) {
      report.runs.push_back(
          {seed, run.wall_time, run.lost(), problems_of(seed, run), {}, repeat_command(seed)});
    }
    if (updating()) {
      report.notes.push_back(report.lost() == 0 ? update_golden()
                                                : "nothing was recorded, since a run was lost");
    } else if (golden_) {
      compare(*golden_, report);
      note_what_was_not_compared(*golden_, report.notes);
    } else if (scenario_.expectations.empty()) {
      report.notes.emplace_back("no [[expect]] and no golden result: checked only that it runs");
    }
    return report;
  }

 private:
  bool updating() const { return options_->goldens == RegressionOptions::Goldens::update; }

  /// By the command line.
  bool are_seeds_chosen() const {
    return options_->seeds || std::ranges::any_of(options_->overrides, [](std::string_view text) {
             const std::string_view key = trim_spaces(text.substr(0, text.find('=')));
             return key == "seed" || key == "seeds";
           });
  }

  Time checkpoint_step() const {
    return golden_ && !updating() ? golden_->checkpoint_step
                                  : Golden::checkpoint_step_for(scenario_.duration);
  }

  std::string share_text(const MissedClaim& miss) const {
    return fmt::format("held in {} of {} seeds, and must in {:g}%", tally_.held(miss),
                       seeds_.size(), 100 * miss.share);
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
    if (golden_ && !updating() && !golden_->runs.contains(seed) && !are_seeds_chosen()) {
      problems.emplace_back("the golden result lacks this seed; record it with --update");
    }
    return problems;
  }

  void compare(const Golden& golden, TestedScenario& report) const {
    GoldenComparison comparison = compare_with_golden(
        golden, runs_,
        golden.digests_comparable() && options_->goldens == RegressionOptions::Goldens::compare);
    if (comparison.summary.empty()) {
      return;
    }
    for (TestedRun& run : report.runs) {
      run.departures = std::move(comparison.by_seed[run.seed]);
    }
    report.departures = std::move(comparison.summary);
    if (golden.inputs.empty()) {
      report.notes.emplace_back(
          "this golden result lists no inputs, so it cannot tell which changed");
      return;
    }
    report.changed_inputs = changed_inputs(golden.inputs, scenario_.resolved);
    if (report.changed_inputs.empty()) {
      report.notes.emplace_back("no input has changed, so the program has");
    }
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
    const auto is_left_out = [&](const auto& run) { return !seeds_.contains(run.first); };
    if (const auto count = std::ranges::count_if(golden.runs, is_left_out); count > 0) {
      notes.push_back(
          fmt::format("{} of the {} recorded seeds were not run", count, golden.runs.size()));
    }
  }

  std::string update_golden() const {
    const std::filesystem::path file = Golden::file_for(file_);
    Golden::record(runs_, inputs_, checkpoint_step(), golden_).write(file);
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
  std::set<std::uint64_t> seeds_;
  GoldenInputs inputs_;  // As they were before the runs.
  std::optional<Golden> golden_;
  RunsBySeed runs_;
  ClaimTally tally_;
};

/// By the place of the file in the list.
using RegressionCases = std::map<std::size_t, RegressionCase>;

void run_cases(RegressionCases& cases, const PoolOptions& pool) {
  std::vector<RunOrder> orders;
  for (const auto& [index, tested] : cases) {
    for (const std::uint64_t seed : tested.seeds()) {
      orders.push_back({index, seed, pool.time_limit(tested.scenario().duration), nullptr});
    }
  }
  run_in_workers({orders.size(), [next = orders.begin()]() mutable { return *next++; },
                  [&](const RunOrder& order) { return cases.at(order.group).perform(order.seed); },
                  [&](const RunOrder& order, RunRecord record) {
                    cases.at(order.group).collect(order.seed, std::move(record));
                  }},
                 pool);
}

TestedScenario invalid_scenario(const std::filesystem::path& file, std::string error) {
  return {file.string(), std::move(error), {}, {}, {}, {}};
}

}  // namespace

TestReport test_scenarios(const Suite& suite, ScenarioLoader& loader,
                          const RegressionOptions& options, const PoolOptions& pool) {
  TestReport report{std::vector<TestedScenario>(suite.files.size()), suite.skipped};
  const auto attempt = [&](std::size_t index, const std::function<void()>& step) {
    try {
      step();
    } catch (const InputError& error) {
      report.scenarios[index] = invalid_scenario(suite.files[index], error.what());
    }
  };
  RegressionCases cases;
  for (std::size_t i = 0; i < suite.files.size(); ++i) {
    attempt(i, [&] { cases.try_emplace(i, suite.files[i], loader, options); });
  }
  run_cases(cases, pool);
  for (const auto& entry : cases) {
    attempt(entry.first, [&] { report.scenarios[entry.first] = entry.second.conclude(); });
  }
  if (options.goldens != RegressionOptions::Goldens::ignore) {
    for (const std::filesystem::path& file : suite.orphans) {
      report.scenarios.push_back(invalid_scenario(
          file, fmt::format("{}: there is no scenario {}.toml; rename this with it, or delete it",
                            file.string(), file.stem().string())));
    }
  }
  return report;
}

}  // namespace fuseloop
