// Runs programs as a user would.
#pragma once

#include <chrono>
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

/// A program that runs beside the test. It ends with this object at the latest.
class RunningProgram {
 public:
  /// As run_program. A job has a process group of its own, as a shell would give it.
  RunningProgram(std::vector<std::string> words, const std::filesystem::path& folder, bool as_job);
  RunningProgram(const RunningProgram&) = delete;
  RunningProgram& operator=(const RunningProgram&) = delete;
  ~RunningProgram();

  int id() const { return id_; }
  /// The other living processes of its job, also once it has ended.
  std::vector<int> children() const;
  std::string err_so_far() const;
  Finished wait();

 private:
  int out_;
  int err_;
  int id_ = 0;
  bool ended_ = false;
  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
};

/// The first word is the program, which is looked for on the PATH. No shell is involved.
Finished run_program(const std::vector<std::string>& words,
                     const std::filesystem::path& folder = ".");

Finished run_fuseloop(std::vector<std::string> arguments,
                      const std::filesystem::path& folder = ".");

}  // namespace fuseloop::test
