// What the subcommands share. Each declares its own arguments, and returns what to run if the user
// picks it. Only cli.cpp includes the parser, which is slow to compile.
#pragma once

#include "cli/cli.hpp"
#include "sim/scenario/loader.hpp"

namespace fuseloop {

enum class ExitCode : std::uint8_t { ok, expectation_failed, bad_input, internal_error };

struct Argument {
  using Target =
      std::variant<bool*, std::string*, std::optional<std::string>*, std::vector<std::string>*,
                   std::optional<std::int64_t>*, std::optional<double>*>;

  std::string name;   ///< "--out", or "SCENARIO" for a required positional one.
  std::string value;  ///< What the help calls its value.
  std::string doc;
  Target target;
  bool may_be_bundled = false;  ///< It takes the name of a bundled scenario.
};

class Subcommand {
 public:
  virtual ~Subcommand() = default;

  virtual std::string name() const = 0;
  virtual std::string doc() const = 0;
  /// The targets are members, and are filled before run().
  virtual std::vector<Argument> arguments() { return {}; }
  virtual ExitCode run(ScenarioLoader& loader) = 0;
};

using Subcommands = std::vector<std::unique_ptr<Subcommand>>;

/// SCENARIO, --seed and --set.
struct ScenarioArguments {
  std::string scenario;
  std::optional<std::string> seed;
  std::vector<std::string> overrides;

  /// These three, followed by `others`.
  std::vector<Argument> with(std::vector<Argument> others);
  Scenario load(ScenarioLoader& loader) const;
};

/// Writes to standard output.
void print(std::string_view text);
/// Writes each to standard error.
void print_notes(std::span<const std::string> notes);

std::unique_ptr<Subcommand> make_run_command();
std::unique_ptr<Subcommand> make_check_command();
std::unique_ptr<Subcommand> make_sweep_command();
std::unique_ptr<Subcommand> make_merge_command();
std::unique_ptr<Subcommand> make_test_command();
/// `words` is the whole command line, and ends in a null.
std::unique_ptr<Subcommand> make_view_command(const char* const* words, DisplayOpener open_display);
std::unique_ptr<Subcommand> make_report_command();
std::unique_ptr<Subcommand> make_schemes_command();
std::unique_ptr<Subcommand> make_localize_command();
std::unique_ptr<Subcommand> make_import_mrclam_command();
std::unique_ptr<Subcommand> make_list_command();
std::unique_ptr<Subcommand> make_new_command();
std::unique_ptr<Subcommand> make_schema_command();
/// `commands` is read when this one runs, and may then include it.
std::unique_ptr<Subcommand> make_completion_command(const Subcommands& commands);

}  // namespace fuseloop
