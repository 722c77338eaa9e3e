// Runs programs as a user would.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace fuseloop::test {

struct Finished {
  int exit_code = 0;  ///< 128 plus the signal, if one ended it.
  std::string out;
  std::string err;
  double seconds = 0;
  double peak_megabytes = 0;
};

/// The first word is the program, which is looked for on the PATH. No shell is involved.
Finished run_program(const std::vector<std::string>& words,
                     const std::filesystem::path& folder = ".");

Finished run_fuseloop(std::vector<std::string> arguments,
                      const std::filesystem::path& folder = ".");

}  // namespace fuseloop::test
