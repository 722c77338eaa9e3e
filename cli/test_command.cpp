#include "cli/batch.hpp"
#include "render/text/junit.hpp"
#include "render/text/test_text.hpp"
#include "sim/config/input_error.hpp"
#include "sim/config/output.hpp"
#include "sim/experiment/regression/discovery.hpp"
#include "sim/experiment/regression/regression.hpp"

namespace fuseloop {
namespace {

ExitCode exit_code_of(const TestReport::Totals& totals) {
  if (totals.invalid > 0) {
    return ExitCode::bad_input;
  }
  if (totals.lost > 0) {
    return ExitCode::internal_error;
  }
  return totals.failed > 0 ? ExitCode::expectation_failed : ExitCode::ok;
}

class TestCommand final : public Subcommand {
 public:
  std::string name() const override { return "test"; }
  std::string doc() const override { return "Run scenarios as regression tests"; }
  std::vector<Argument> arguments() override {
    return batch_.after(
        {{"PATH", "", "Scenarios, run folders, or folders to search", &paths_, true},
         {"--junit", "FILE", "Write the results as JUnit XML", &junit_},
         {"--update", "", "Record a golden result beside each scenario", &update_},
         {"--ignore-digest", "", "Check all of a golden result but its digests", &ignore_digest_},
         {"--ignore-golden", "", "Check only the expectations", &ignore_golden_}});
  }

  ExitCode run(ScenarioLoader& loader) override {
    ProgressBar bar;
    const PoolOptions pool = batch_.pool(bar);
    const RegressionOptions options{batch_.assignments(), batch_.seeds(), goldens()};
    const Suite suite = discover_scenarios(paths_, loader.bundle());
    const std::unique_ptr<OutputFile> junit = claim_junit();
    const TestReport report = test_scenarios(suite, loader, options, pool);
    for (const TestedScenario& scenario : report.scenarios) {
      bar.say(scenario.error.empty() ? "" : printable(scenario.error) + "\n");
    }
    print(batch_.json ? report.to_json() : test_text(report, Style::of_standard_output()));
    if (junit) {
      junit->commit(junit_xml(report));
    }
    return exit_code_of(report.totals());
  }

 private:
  RegressionOptions::Goldens goldens() const {
    using enum RegressionOptions::Goldens;
    if (update_ && (ignore_golden_ || ignore_digest_ || !batch_.overrides.empty())) {
      throw InputError(
          "--update records each scenario as it is written, and takes no --set, "
          "--ignore-golden or --ignore-digest");
    }
    if (update_) {
      return update;
    }
    if (ignore_golden_) {
      return ignore;
    }
    return ignore_digest_ ? ignore_digests : compare;
  }

  /// Fails before the runs if it must, and leaves no old report to be taken for this one.
  std::unique_ptr<OutputFile> claim_junit() const {
    if (!junit_) {
      return nullptr;
    }
    const std::filesystem::path file = *junit_;
    if (file.extension() == ".toml" || file.extension() == ".golden") {
      throw InputError("--junit " + *junit_ + ": names the report to write, as in results.xml");
    }
    auto report = std::make_unique<OutputFile>(file, file_starting_with(std::string(kJunitStart)));
    remove(file);
    return report;
  }

  std::vector<std::string> paths_;
  std::optional<std::string> junit_;
  bool update_ = false;
  bool ignore_golden_ = false;
  bool ignore_digest_ = false;
  BatchArguments batch_;
};

}  // namespace

std::unique_ptr<Subcommand> make_test_command() { return std::make_unique<TestCommand>(); }

}  // namespace fuseloop
