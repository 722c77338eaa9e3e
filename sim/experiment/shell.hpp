// Commands for a POSIX shell, in which any text stays one word.
#pragma once

#include <string>
#include <vector>

namespace fuseloop {

std::string shell_line(const std::vector<std::string>& words);

/// The running program's name, without its folder: a user's own program has its own.
std::string program_name();

/// A call of the running program, named as the user named it.
std::string own_command(std::vector<std::string> arguments);

}  // namespace fuseloop
