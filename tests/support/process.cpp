#include "tests/support/process.hpp"

#include <chrono>
#include <csignal>
#include <cstring>
#include <fstream>
#include <stdexcept>

#include <malloc.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

namespace fuseloop::test {
namespace {

std::string captured_text(int file) {
  struct stat status{};
  fstat(file, &status);
  std::string content(static_cast<std::size_t>(status.st_size), '\0');
  content.resize(static_cast<std::size_t>(pread(file, content.data(), content.size(), 0)));
  return content;
}

}  // namespace

RunningProgram::RunningProgram(std::vector<std::string> words, const std::filesystem::path& folder,
                               bool as_job)
    : out_(memfd_create("out", MFD_CLOEXEC)), err_(memfd_create("err", MFD_CLOEXEC)) {
  std::vector<char*> argv;
  argv.reserve(words.size() + 1);
  for (std::string& word : words) {
    argv.push_back(word.data());
  }
  argv.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
  posix_spawn_file_actions_adddup2(&actions, out_, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, err_, STDERR_FILENO);

  // A job gets its signals even where the tests run with some ignored.
  sigset_t all;
  sigfillset(&all);
  posix_spawnattr_t job;
  posix_spawnattr_init(&job);
  posix_spawnattr_setsigdefault(&job, &all);
  posix_spawnattr_setflags(&job, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);

  // A child's peak memory starts from ours, so ours is first brought down to what is in use.
  malloc_trim(0);
  std::ofstream("/proc/self/clear_refs") << 5;

  const int error =
      posix_spawnp(&id_, argv[0], &actions, as_job ? &job : nullptr, argv.data(), environ);
  posix_spawnattr_destroy(&job);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    throw std::runtime_error(words[0] + ": " + std::strerror(error));
  }
}

RunningProgram::~RunningProgram() {
  if (!ended_) {
    kill(id_, SIGKILL);
    waitpid(id_, nullptr, 0);
  }
  close(out_);
  close(err_);
}

std::vector<int> RunningProgram::children() const {
  std::vector<int> found;
  for (const auto& entry : std::filesystem::directory_iterator("/proc")) {
    int process = 0;
    std::string name;
    char state = 0;
    int parent = 0;
    int group = 0;
    std::ifstream(entry.path() / "stat") >> process >> name >> state >> parent >> group;
    if (group == id_ && process != id_ && state != 'Z') {
      found.push_back(process);
    }
  }
  return found;
}

std::string RunningProgram::err_so_far() const { return captured_text(err_); }

Finished RunningProgram::wait() {
  int status = 0;
  rusage usage{};
  wait4(id_, &status, 0, &usage);
  ended_ = true;
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - started_;
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), captured_text(out_),
          captured_text(err_), elapsed.count(), static_cast<double>(usage.ru_maxrss) / 1024};
}

Finished run_program(const std::vector<std::string>& words, const std::filesystem::path& folder) {
  return RunningProgram(words, folder, false).wait();
}

Finished run_fuseloop(std::vector<std::string> arguments, const std::filesystem::path& folder) {
  arguments.insert(arguments.begin(), FUSELOOP_PROGRAM);
  return run_program(arguments, folder);
}

}  // namespace fuseloop::test
