// The commands that work on recorded logs.
#include <iostream>

#include <fmt/format.h>

#include "cli/command.hpp"
#include "render/text/summary.hpp"
#include "sim/config/input_error.hpp"
#include "sim/log/localize.hpp"
#include "sim/log/mrclam.hpp"

namespace fuseloop {
namespace {

class LocalizeCommand final : public Subcommand {
 public:
  std::string name() const override { return "localize"; }
  std::string doc() const override { return "Run a localiser on a recorded log"; }
  std::vector<Argument> arguments() override {
    return {{"LOG_DIR", "", "A log folder, or a run folder that has landmarks", &log_},
            {"--config", "FILE", "A scenario with the sensors and the localiser", &config_},
            {"--set", "KEY=VALUE", "Override a key, as in localizer.start=[1,2,0]", &overrides_},
            {"--out", "DIR", "Write the estimates to this new folder (required)", &out_},
            {"--json", "", "Print one JSON object", &json_}};
  }

  ExitCode run(ScenarioLoader& loader) override {
    const auto [result, notes] = localize_log({log_, out_, config_, overrides_}, loader);
    for (const std::string& note : notes) {
      std::cerr << printable(note) << '\n';
    }
    print(json_ ? result.to_json()
                : summary_text(result, Style::of_standard_output()) +
                      fmt::format("written to {}\n", printable(out_)));
    return result.passed() ? ExitCode::ok : ExitCode::expectation_failed;
  }

 private:
  std::string log_;
  std::optional<std::string> config_;
  std::vector<std::string> overrides_;
  std::string out_;
  bool json_ = false;
};

class ImportMrclamCommand final : public Subcommand {
 public:
  std::string name() const override { return "import-mrclam"; }
  std::string doc() const override { return "Make a log folder from a UTIAS MRCLAM data set"; }
  std::vector<Argument> arguments() override {
    return {{"DATA_DIR", "", "The folder that has the data set's .dat files", &data_set_},
            {"--robot", "N", "Which robot, from 1 (required)", &robot_},
            {"--out", "DIR", "Write the log to this new folder (required)", &out_}};
  }

  ExitCode run(ScenarioLoader& /*loader*/) override {
    if (!robot_) {
      throw InputError("--robot is missing; give the N of the files RobotN_*.dat");
    }
    import_mrclam(data_set_, *robot_, out_);
    print(fmt::format("written to {}\n", printable(out_)));
    return ExitCode::ok;
  }

 private:
  std::string data_set_;
  std::optional<std::int64_t> robot_;
  std::string out_;
};

}  // namespace

std::unique_ptr<Subcommand> make_localize_command() { return std::make_unique<LocalizeCommand>(); }

std::unique_ptr<Subcommand> make_import_mrclam_command() {
  return std::make_unique<ImportMrclamCommand>();
}

}  // namespace fuseloop
