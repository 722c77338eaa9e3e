#include "tests/support/process.hpp"

#include <chrono>
#include <cstring>
#include <stdexcept>

#include <spawn.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace fuseloop::test {
namespace {

/// A file in memory that takes one of the child's streams.
class Capture {
 public:
  Capture(posix_spawn_file_actions_t& actions, int stream)
      : file_(memfd_create("capture", MFD_CLOEXEC)) {
    posix_spawn_file_actions_adddup2(&actions, file_, stream);
  }
  Capture(const Capture&) = delete;
  Capture& operator=(const Capture&) = delete;
  ~Capture() { close(file_); }

  std::string text() const {
    std::string content(static_cast<std::size_t>(lseek(file_, 0, SEEK_END)), '\0');
    content.resize(static_cast<std::size_t>(pread(file_, content.data(), content.size(), 0)));
    return content;
  }

 private:
  int file_;
};

}  // namespace

Finished run_program(const std::vector<std::string>& words, const std::filesystem::path& folder) {
  std::vector<std::string> storage = words;
  std::vector<char*> argv;
  argv.reserve(storage.size() + 1);
  for (std::string& word : storage) {
    argv.push_back(word.data());
  }
  argv.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
  const Capture out(actions, STDOUT_FILENO);
  const Capture err(actions, STDERR_FILENO);

  const auto started = std::chrono::steady_clock::now();
  pid_t child = 0;
  const int error = posix_spawnp(&child, argv[0], &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    throw std::runtime_error(words[0] + ": " + std::strerror(error));
  }
  int status = 0;
  rusage usage{};
  wait4(child, &status, 0, &usage);
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - started;
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), out.text(), err.text(),
          elapsed.count(), static_cast<double>(usage.ru_maxrss) / 1024};
}

Finished run_fuseloop(std::vector<std::string> arguments, const std::filesystem::path& folder) {
  arguments.insert(arguments.begin(), FUSELOOP_PROGRAM);
  return run_program(arguments, folder);
}

}  // namespace fuseloop::test
