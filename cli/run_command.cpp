#include <fmt/format.h>

#include "cli/command.hpp"
#include "render/text/summary.hpp"
#include "sim/run/run.hpp"
#include "sim/storage/run_folder.hpp"

namespace fuseloop {
namespace {

class RunCommand final : public Subcommand {
 public:
  std::string name() const override { return "run"; }
  std::string doc() const override { return "Run a scenario headless and print its metrics"; }
  std::vector<Argument> arguments() override {
    return input_.with({{"--out", "DIR", "Write the run to this new folder", &out_},
                        {"--json", "", "Print one JSON object", &json_}});
  }

  ExitCode run(ScenarioLoader& loader) override {
    const Scenario scenario = input_.load(loader);
    const RunResult result = out_ ? run_into_folder(scenario, scenario.seed, *out_)
                                  : run_scenario(scenario, scenario.seed);
    print(json_ ? result.to_json() : summary_text(result, Style::of_standard_output()));
    if (out_ && !json_) {
      print(fmt::format("written to {}\n", printable(*out_)));
    }
    return result.passed() ? ExitCode::ok : ExitCode::expectation_failed;
  }

 private:
  ScenarioArguments input_;
  std::optional<std::string> out_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Subcommand> make_run_command() { return std::make_unique<RunCommand>(); }

}  // namespace fuseloop
