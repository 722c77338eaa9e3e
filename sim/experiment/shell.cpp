#include "sim/experiment/shell.hpp"

#include <algorithm>
#include <cctype>
#include <cerrno>

namespace fuseloop {
namespace {

std::string shell_word(const std::string& word) {
  const auto is_plain = [](char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 ||
           std::string_view("_-+=.,:/@%").find(letter) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) {
    return word;
  }
  std::string quoted = "'";
  for (const char letter : word) {
    quoted += letter == '\'' ? R"('\'')" : std::string(1, letter);
  }
  return quoted + "'";
}

}  // namespace

std::string shell_line(const std::vector<std::string>& words) {
  std::string line;
  for (const std::string& word : words) {
    line.append(line.empty() ? "" : " ").append(shell_word(word));
  }
  return line;
}

std::string program_name() { return program_invocation_short_name; }

std::string own_command(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), program_invocation_name);
  return shell_line(arguments);
}

}  // namespace fuseloop
