// A script for bash, written from the arguments that the commands declare.
#include <fmt/ranges.h>

#include "cli/command.hpp"
#include "sim/experiment/shell.hpp"

namespace fuseloop {
namespace {

// A bundled scenario also goes by its name without the folder. Where nothing is offered, bash
// completes file names.
constexpr std::string_view kBashScript = R"script(# Tab completion for bash.
_fuseloop() {{
  local program=${{1/#\~/$HOME}} word=$2 previous=$3 flags='' options='' bundled='' offers=''
  local files=()
  case ${{COMP_WORDS[1]}} in
{cases}  esac
  if ((COMP_CWORD == 1)); then
    offers='{commands} --help --version'
  elif [[ " $options = " == *" $previous "* ]]; then
    offers=''
  elif [[ $word == -* ]]; then
    offers="$flags $options --help"
  elif [[ $bundled ]]; then
    offers=$("$program" list 2>/dev/null | sed -E 's/ .*//; s|.*/(.*)|& \1|')
    mapfile -t files < <(compgen -f -- "$word")
    compopt -o filenames 2>/dev/null
  fi
  mapfile -t COMPREPLY < <(compgen -W "$offers" -- "$word")
  COMPREPLY+=("${{files[@]}}")
}}
complete -o default -F _fuseloop {program}
)script";

std::string case_of(Subcommand& command) {
  std::vector<std::string> flags;
  std::vector<std::string> options;
  bool takes_scenario = false;
  for (const Argument& argument : command.arguments()) {
    if (argument.name.starts_with('-')) {
      (std::holds_alternative<bool*>(argument.target) ? flags : options).push_back(argument.name);
    }
    takes_scenario = takes_scenario || argument.may_be_bundled;
  }
  return fmt::format("  {}) flags='{}' options='{}'{} ;;\n", command.name(), fmt::join(flags, " "),
                     fmt::join(options, " "), takes_scenario ? " bundled=yes" : "");
}

class CompletionCommand final : public Subcommand {
 public:
  explicit CompletionCommand(const Subcommands& commands) : commands_(commands) {}

  std::string name() const override { return "completion"; }
  std::string doc() const override { return "Print a script that gives bash tab completion"; }

  ExitCode run(ScenarioLoader& /*loader*/) override {
    std::string cases;
    std::vector<std::string> names;
    for (const auto& command : commands_) {
      cases += case_of(*command);
      names.push_back(command->name());
    }
    print(fmt::format(kBashScript, fmt::arg("cases", cases),
                      fmt::arg("commands", fmt::to_string(fmt::join(names, " "))),
                      fmt::arg("program", shell_line({program_name()}))));
    return ExitCode::ok;
  }

 private:
  const Subcommands& commands_;
};

}  // namespace

std::unique_ptr<Subcommand> make_completion_command(const Subcommands& commands) {
  return std::make_unique<CompletionCommand>(commands);
}

}  // namespace fuseloop
