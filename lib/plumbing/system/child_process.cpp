#include "plumbing/system/child_process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>

#include "plumbing/base/format.hpp"
#include "plumbing/base/text.hpp"
#include "plumbing/system/machine.hpp"

namespace fourfold::core {
namespace {

constexpr std::size_t kErrorBytesKept = 4 * kKiB;
constexpr std::size_t kErrorBytesShown = 300;
constexpr int kPollMilliseconds = 10;
constexpr double kSecondsToExit = 1;
constexpr int kSignalBase = 128;

/// Whether it has exited. It is left a zombie, so that its group's number cannot be given away.
bool has_exited(pid_t process) {
  siginfo_t info{};
  return waitid(P_PID, process, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

/// Takes off the end what a shell says when a command dies of a signal: "Aborted (core dumped)"
/// from dash, and from bash the same between "sh: line 1: 123 " and the command.
std::string_view without_shell_notice(std::string_view errors, int fatal_signal) {
  constexpr std::string_view kCoreDumped = " (core dumped)";
  std::string_view rest = errors;
  if (rest.ends_with(kCoreDumped)) rest.remove_suffix(kCoreDumped.size());
  const std::string_view line = rest.substr(rest.find_last_of('\n') + 1);
  for (int signal = 1; signal < SIGRTMIN; ++signal) {
    const std::string name = strsignal(signal);
    const bool is_from_bash =
        line.find(": line ") != std::string::npos && line.find(' ' + name) != std::string::npos;
    if (line == name || (signal == fatal_signal && is_from_bash))
      return trim(rest.substr(0, rest.size() - line.size()));
    // The command's own last line may lack its end.
    if (signal == fatal_signal && line.ends_with(name))
      return trim(rest.substr(0, rest.size() - name.size()));
  }
  return errors;
}

}  // namespace

ChildProcess::Pipe ChildProcess::make_pipe() {
  std::array ends{-1, -1};
  const bool made = pipe2(ends.data(), O_CLOEXEC) == 0;
  Pipe pipe{{ends[0], "a pipe"}, {ends[1], "a pipe"}};
  if (!made) pipe.reading.fail("make");
  return pipe;
}

ChildProcess::ChildProcess(const std::string& command)
    : input_(make_pipe()), output_(make_pipe()), errors_(make_pipe()) {
  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  posix_spawn_file_actions_adddup2(&streams, input_.reading.descriptor(), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&streams, output_.writing.descriptor(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&streams, errors_.writing.descriptor(), STDERR_FILENO);
  // In a group of its own, a pipeline can be killed whole, and Ctrl-C does not look like a crash.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);

  std::array<std::string, 3> words{"sh", "-c", command};
  const std::array<char*, 4> arguments{words[0].data(), words[1].data(), words[2].data(), nullptr};
  const UnboundThread unbound;
  const int error =
      posix_spawn(&process_, "/bin/sh", &streams, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&streams);
  if (error != 0) {
    errno = error;
    File(-1, quote(command)).fail("start");
  }
  output_.writing.close();
  errors_.writing.close();
  fcntl(input_.writing.descriptor(), F_SETFL, O_NONBLOCK);
}

ChildProcess::~ChildProcess() { kill_and_wait(); }

void ChildProcess::send(std::string_view text) {
  unsent_ += text;
  const ssize_t count = write(input_.writing.descriptor(), unsent_.data(), unsent_.size());
  if (count > 0) unsent_.erase(0, count);
}

void ChildProcess::close_input() { input_.writing.close(); }

ChildProcess::Reply ChildProcess::receive(std::string& line, double seconds,
                                          const Heartbeat& heartbeat) {
  const Stopwatch watch;
  for (bool is_late = false;;) {
    const bool ended = output_.reading.descriptor() < 0;
    const std::size_t end = received_.find('\n');
    if (end != std::string::npos || received_.size() > kLongestLine ||
        (ended && !received_.empty())) {
      line = received_.substr(0, end);
      received_.erase(0, line.size() + 1);
      if (line.ends_with('\r')) line.pop_back();
      return Reply::kLine;
    }
    if (ended) return Reply::kEnded;
    if (is_late) return Reply::kSilent;
    heartbeat();
    // One more look after the deadline: a pause of this process is not the child's silence.
    is_late = watch.seconds() >= seconds;
    exchange_bytes(is_late ? 0 : kPollMilliseconds);
  }
}

void ChildProcess::exchange_bytes(int milliseconds) {
  if (!unsent_.empty()) send("");
  std::array<pollfd, 2> streams{
      {{output_.reading.descriptor(), POLLIN, 0}, {errors_.reading.descriptor(), POLLIN, 0}}};
  if (poll(streams.data(), streams.size(), milliseconds) <= 0) return;
  if (streams[0].revents != 0 && !output_.reading.read_some(received_)) output_.reading.close();
  if (streams[1].revents != 0 && !errors_.reading.read_some(last_errors_)) errors_.reading.close();
  last_errors_.erase(0, last_errors_.size() - std::min(last_errors_.size(), kErrorBytesKept));
}

int ChildProcess::exit_code() {
  const Stopwatch watch;
  while (process_ != 0 && watch.seconds() < kSecondsToExit &&
         !(errors_.reading.descriptor() < 0 && has_exited(process_))) {
    exchange_bytes(1);
  }
  kill_and_wait();
  return exit_code_;
}

std::string ChildProcess::describe_end() {
  const int code = exit_code();
  const int signal = code - kSignalBase;
  std::string text = signal > 0 && signal < NSIG
                         ? fmt::format("died of signal {} ({})", signal, strsignal(signal))
                         : fmt::format("exited with code {}", code);
  const auto lines = split(without_shell_notice(trim(last_errors_), signal), "\r\n");
  if (lines.empty()) return text;
  return text + ": " + printable(trim(lines.back()).substr(0, kErrorBytesShown));
}

void ChildProcess::kill_and_wait() {
  if (process_ == 0) return;
  kill(-process_, SIGKILL);
  int status = 0;
  while (waitpid(process_, &status, 0) < 0 && errno == EINTR) {
  }
  exit_code_ = WIFSIGNALED(status) ? kSignalBase + WTERMSIG(status) : WEXITSTATUS(status);
  process_ = 0;
}

std::string shell_word(std::string_view text) {
  const auto is_plain = [](char c) {
    return is_letter(c) || is_digit(c) ||
           std::string_view("_-+./,:@%").find(c) != std::string::npos;
  };
  if (!text.empty() && std::all_of(text.begin(), text.end(), is_plain)) return std::string(text);
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? R"('\'')" : std::string(1, c);
  return word + "'";
}

}  // namespace fourfold::core
