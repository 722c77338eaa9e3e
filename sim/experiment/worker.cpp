#include "sim/experiment/worker.hpp"

#include <csignal>
#include <cstring>
#include <system_error>

#include <fmt/format.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "sim/experiment/interruption.hpp"
#include "sim/experiment/libraries.hpp"

namespace fuseloop {
namespace {

/// Comes before the text of an order or the bytes of a record.
struct MessageHeader {
  std::size_t size = 0;
  std::size_t group = 0;
  std::uint64_t seed = 0;
};

/// A failure means that the other side is gone, which the next read finds out.
void send_message(int socket, MessageHeader header, std::string_view body) {
  header.size = body.size();
  std::string message(sizeof(header), '\0');
  std::memcpy(message.data(), &header, sizeof(header));
  message += body;
  for (std::string_view rest = message; !rest.empty();) {
    const ssize_t sent = send(socket, rest.data(), rest.size(), MSG_NOSIGNAL);
    if (sent < 0) {
      return;
    }
    rest.remove_prefix(static_cast<std::size_t>(sent));
  }
}

bool receive_exactly(int socket, std::span<std::byte> rest) {
  while (!rest.empty()) {
    const ssize_t received = recv(socket, rest.data(), rest.size(), 0);
    if (received <= 0) {
      return false;
    }
    rest = rest.subspan(static_cast<std::size_t>(received));
  }
  return true;
}

bool receive_message(int socket, MessageHeader& header, std::string& body) {
  if (!receive_exactly(socket, std::as_writable_bytes(std::span(&header, 1)))) {
    return false;
  }
  body.resize(header.size);
  return receive_exactly(socket, std::as_writable_bytes(std::span(body)));
}

RunRecord perform_or_explain(const Worker::Perform& perform, const RunOrder& order) {
  try {
    return perform(order);
  } catch (const std::exception& error) {
    return RunRecord::of_lost_run("error", error.what());
  }
}

/// Nothing may unwind into the parent's frames, whose destructors would touch its files.
[[noreturn]] void serve(int socket, pid_t parent, const Worker::Perform& perform) noexcept {
  // These reach the whole process group, and must not pass for a crash.
  for (const int signal : kStopSignals) {
    std::signal(signal, SIG_IGN);
  }
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  RunOrder order;
  MessageHeader header;
  std::string text;
  while (getppid() == parent && receive_message(socket, header, text)) {
    order.group = header.group;
    order.seed = header.seed;
    if (!text.empty()) {
      order.text = std::make_shared<const std::string>(text);
    }
    send_message(socket, {}, perform_or_explain(perform, order).to_bytes());
  }
  _exit(0);
}

/// Returns the status as waitpid gives it.
int end_process(pid_t process) {
  int status = 0;
  kill(process, SIGKILL);
  waitpid(process, &status, 0);
  return status;
}

}  // namespace

Worker::Worker(const Perform& perform) {
  const pid_t parent = getpid();
  std::array<int, 2> ends{};
  const bool connected = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0;
  release_openmp_threads();
  process_ = connected ? fork() : -1;
  if (process_ < 0) {
    throw std::system_error(errno, std::generic_category(), "cannot start a worker");
  }
  if (process_ == 0) {
    serve(ends[1], parent, perform);
  }
  close(ends[1]);
  socket_ = ends[0];
}

Worker::~Worker() {
  if (process_ > 0) {
    end_process(process_);
  }
  close(socket_);
}

void Worker::start(const RunOrder& order) {
  const bool is_new = std::exchange(text_sent_, order.text) != order.text && order.text;
  send_message(socket_, {0, order.group, order.seed}, is_new ? *order.text : std::string());
}

RunRecord Worker::finish() {
  MessageHeader header;
  if (std::string bytes; receive_message(socket_, header, bytes)) {
    return RunRecord::from_bytes(bytes);
  }
  const int status = end_process(std::exchange(process_, 0));
  return RunRecord::of_lost_run(
      "crashed", WIFSIGNALED(status) ? fmt::format("ended by signal {} ({})", WTERMSIG(status),
                                                   strsignal(WTERMSIG(status)))
                                     : fmt::format("exited with code {}", WEXITSTATUS(status)));
}

}  // namespace fuseloop
