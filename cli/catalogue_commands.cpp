// list, new and schema: what there is to run, and how to write more.
#include <fmt/format.h>

#include "cli/command.hpp"
#include "render/text/style.hpp"
#include "sim/config/files.hpp"
#include "sim/config/input_error.hpp"
#include "sim/config/output.hpp"
#include "sim/experiment/shell.hpp"
#include "sim/scenario/bundle.hpp"

namespace fuseloop {
namespace {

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
    const std::string file = file_.ends_with(".toml") ? file_ : file_ + ".toml";
    if (exists(std::filesystem::symlink_status(file))) {
      throw InputError(file + ": already exists");
    }
    write_file(file, read_file(loader.bundle().scenarios() / "starter.toml"));
    print(printable(
        fmt::format("wrote {}; edit it, then give it to `{}`\n", file, own_command({"run"}))));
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
    return {{"--markdown", "", "Print the reference page instead", &markdown_}};
  }

  ExitCode run(ScenarioLoader& loader) override {
    constexpr std::string_view kPreface =
        "# Scenario keys\n\n"
        "`fuseloop schema --markdown` writes this page from the declarations in the source. "
        "Defaults are\nthose for the default robot. [Scenarios](scenarios.md) says how files "
        "combine.\n";
    print(markdown_ ? std::string(kPreface) + loader.reference() : loader.schema());
    return ExitCode::ok;
  }

 private:
  bool markdown_ = false;
};

}  // namespace

std::unique_ptr<Subcommand> make_list_command() { return std::make_unique<ListCommand>(); }
std::unique_ptr<Subcommand> make_new_command() { return std::make_unique<NewCommand>(); }
std::unique_ptr<Subcommand> make_schema_command() { return std::make_unique<SchemaCommand>(); }

}  // namespace fuseloop
