#include "cli/cli.hpp"

#include <csignal>
#include <iostream>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "cli/command.hpp"
#include "render/text/style.hpp"
#include "sim/config/input_error.hpp"
#include "sim/config/spelling.hpp"
#include "sim/experiment/interruption.hpp"
#include "sim/experiment/shell.hpp"

namespace fuseloop {
namespace {

void declare(CLI::App& parser, const Argument& argument) {
  const bool positional = !argument.name.starts_with('-');
  const auto add = [&]<typename Type>(Type* target) {
    if constexpr (std::is_same_v<Type, bool>) {
      return parser.add_flag(argument.name, *target, argument.doc);
    } else if constexpr (std::is_same_v<Type, std::vector<std::string>>) {
      // Without this, `--set a=1 FILE` would swallow the file.
      return parser.add_option(argument.name, *target, argument.doc)->allow_extra_args(positional);
    } else {
      return parser.add_option(argument.name, *target, argument.doc);
    }
  };
  std::visit(add, argument.target)->required(positional)->type_name(argument.value);
}

void refuse_unknown_command(std::string_view word, const Subcommands& commands) {
  std::vector<std::string> names(commands.size());
  std::ranges::transform(commands, names.begin(), &Subcommand::name);
  if (!word.starts_with('-') && std::ranges::find(names, word) == names.end()) {
    throw InputError(
        fmt::format("unknown command \"{}\"; the nearest is {}, and --help lists all", word,
                    nearest_word(word, std::vector<std::string_view>(names.begin(), names.end()))));
  }
}

ExitCode dispatch(int argc, const char* const* argv, ScenarioLoader loader,
                  DisplayOpener open_display) {
  Subcommands commands;
  std::ranges::move(
      std::array{make_run_command(), make_check_command(), make_view_command(argv, open_display),
                 make_sweep_command(), make_merge_command(), make_test_command(),
                 make_report_command(), make_schemes_command(), make_localize_command(),
                 make_import_mrclam_command(), make_list_command(), make_new_command(),
                 make_schema_command(), make_completion_command(commands)},
      std::back_inserter(commands));
  CLI::App parser("A deterministic robot simulator with sensor fusion in the loop.",
                  program_name());
  parser.set_version_flag("--version", "fuseloop " FUSELOOP_VERSION);
  parser.require_subcommand(1);
  parser.footer("Start with: " + own_command({"run", "showcase"}));
  for (const auto& command : commands) {
    CLI::App* own = parser.add_subcommand(command->name(), command->doc())->footer("");
    for (const Argument& argument : command->arguments()) {
      declare(*own, argument);
    }
  }

  if (argc < 2) {
    std::cerr << parser.help();
    return ExitCode::bad_input;
  }
  refuse_unknown_command(argv[1], commands);
  try {
    parser.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return parser.exit(error) == 0 ? ExitCode::ok : ExitCode::bad_input;
  }
  const std::string chosen = parser.get_subcommands().front()->get_name();
  return (*std::ranges::find(commands, chosen, &Subcommand::name))->run(loader);
}

int complain(ExitCode code, std::string_view message) {
  std::cerr << printable(message) << '\n';
  return static_cast<int>(code);
}

}  // namespace

int run_command_line(int argc, const char* const* argv, Registry registry,
                     DisplayOpener open_display, Bundle bundle) {
  // A limit on file size is then an error like a full disk, and drafts are removed.
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    return static_cast<int>(
        dispatch(argc, argv, ScenarioLoader(std::move(registry), std::move(bundle)), open_display));
  } catch (const InputError& error) {
    return complain(ExitCode::bad_input, error.what());
  } catch (const Interrupted& stop) {
    std::cerr << stop.what() << '\n';
    // A shell ends its loop only if the program dies of the signal.
    std::raise(stop.signal);
    return 128 + stop.signal;
  } catch (const std::filesystem::filesystem_error& error) {
    return complain(ExitCode::bad_input,
                    fmt::format("{}: {}", error.path1().string(), error.code().message()));
  } catch (const std::exception& error) {
    return complain(ExitCode::internal_error, fmt::format("internal error: {}", error.what()));
  }
}

}  // namespace fuseloop
