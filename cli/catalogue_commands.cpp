// list, new and schema: what there is to run, and how to write more.
#include <fmt/format.h>

#include "cli/command.hpp"
#include "render/text/style.hpp"
#include "sim/config/files.hpp"
#include "sim/config/input_error.hpp"
#include "sim/config/output.hpp"
#include "sim/experiment/shell.hpp"
#include "sim/experiment/sweep/sweep_file.hpp"
#include "sim/scenario/bundle.hpp"

namespace fuseloop {
namespace {

constexpr std::string_view kSchemaStart = R"({
  "$schema": "http://json-schema.org/draft-07/schema#",
  "description": "A fuseloop)";

class ListCommand final : public Subcommand {
 public:
  std::string name() const override { return "list"; }
  std::string doc() const override { return "List the bundled scenarios"; }

  ExitCode run(ScenarioLoader& loader) override {
    const Bundle& bundle = loader.bundle();
    if (!exists(bundle.scenarios())) {
      throw InputError(bundle.scenarios().string() +
                       ": the bundled scenarios are missing from here");
    }
    const Style style = Style::of_standard_output();
    for (const std::string& scenario : bundle.names()) {
      const Value document =
          read_scenario_document(bundle.scenarios() / (scenario + ".toml"), bundle);
      const Value* description = document.find("description");
      const std::string* text = description != nullptr ? description->as<std::string>() : nullptr;
      print(fmt::format("{} {}\n", style.bold(fmt::format("{:<26}", scenario)),
                        text != nullptr ? printable(*text) : ""));
    }
    return ExitCode::ok;
  }
};

class NewCommand final : public Subcommand {
 public:
  std::string name() const override { return "new"; }
  std::string doc() const override { return "Write a commented scenario to start from"; }
  std::vector<Argument> arguments() override {
    return {{"NAME", "", "The new file, with or without .toml", &file_}};
  }

  ExitCode run(ScenarioLoader& loader) override {
    const OutputFile scenario(file_.ends_with(".toml") ? file_ : file_ + ".toml");
    // It is named after the program, since a user's own has further keys.
    const std::string schema_name = program_name() + ".schema.json";
    const OutputFile schema(scenario.path().parent_path() / schema_name,
                            file_starting_with(std::string(kSchemaStart)));
    scenario.write(fmt::format("#:schema ./{}\n{}", schema_name,
                               read_file(loader.bundle().scenarios() / "starter.toml")));
    schema.commit(loader.schema());
    scenario.commit();
    print(printable(fmt::format("wrote {}, and {} for your editor; edit it, then give it to `{}`\n",
                                scenario.path().string(), schema_name, own_command({"run"}))));
    return ExitCode::ok;
  }

 private:
  std::string file_;
};

class SchemaCommand final : public Subcommand {
 public:
  std::string name() const override { return "schema"; }
  std::string doc() const override { return "Print the JSON Schema of scenarios"; }
  std::vector<Argument> arguments() override {
    return {{"--markdown", "", "Print the reference page instead", &markdown_},
            {"--sweep", "", "Print the schema of sweep files instead", &sweep_}};
  }

  ExitCode run(ScenarioLoader& loader) override {
    constexpr std::string_view kPreface =
        "# Scenario keys\n\n"
        "`fuseloop schema --markdown` writes this page from the declarations in the source. "
        "Defaults are\nthose for the default robot. [Scenarios](scenarios.md) says how files "
        "combine.\n";
    if (markdown_ && sweep_) {
      throw InputError(
          "--markdown lists only the keys of scenarios, and cannot stand with --sweep");
    }
    if (markdown_) {
      print(std::string(kPreface) + loader.reference());
    } else {
      print(sweep_ ? sweep_schema() : loader.schema());
    }
    return ExitCode::ok;
  }

 private:
  bool markdown_ = false;
  bool sweep_ = false;
};

}  // namespace

std::unique_ptr<Subcommand> make_list_command() { return std::make_unique<ListCommand>(); }
std::unique_ptr<Subcommand> make_new_command() { return std::make_unique<NewCommand>(); }
std::unique_ptr<Subcommand> make_schema_command() { return std::make_unique<SchemaCommand>(); }

}  // namespace fuseloop
