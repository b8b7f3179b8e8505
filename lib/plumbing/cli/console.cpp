#include "plumbing/cli/console.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <csignal>
#include <cstdio>

#include "plumbing/base/format.hpp"
#include "plumbing/system/pages.hpp"

namespace fourfold::core {
namespace {

// A signal handler can reach nothing but a global.
std::atomic<int> pending_signal = 0;

extern "C" void note_signal(int signal) { pending_signal = signal; }

void take_over_signals() {
  struct sigaction action {};
  action.sa_handler = note_signal;
  // A second signal ends the process at once.
  action.sa_flags = static_cast<int>(SA_RESETHAND);
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
  if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) sigaction(SIGHUP, &action, nullptr);  // nohup stays.
  std::signal(SIGPIPE, SIG_DFL);
  std::signal(SIGXFSZ, SIG_IGN);  // A file size limit is then an error like a full disk.
}

/// The next file to be opened would take the place of a closed stream, and get what is meant for
/// it. The stand-in is open the wrong way round, so that using it still fails.
void occupy_closed_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
}

/// A wrong result is worse than refused input, though its code is lower.
int gravity(ExitCode code) {
  return code == kExitRefused ? kExitWrongResult : code == kExitWrongResult ? kExitRefused : code;
}

}  // namespace

Console::Console(std::string tool)
    : tool_(std::move(tool)), is_terminal_(isatty(STDERR_FILENO) != 0) {
  occupy_closed_streams();
  take_over_signals();
  add_remedies({{kMemoryRefused, "; lower --memory"}});
}

void Console::note(std::string_view text) {
  if (!quiet_) print(tool_ + ": " + std::string(text));
}

void Console::print(std::string_view text) {
  const std::lock_guard lock(mutex_);
  write(std::string(text) + '\n');
}

void Console::complain(ExitCode code, std::string_view text) {
  print(text);
  raise_exit_code(code);
}

void Console::raise_exit_code(ExitCode code) {
  const std::lock_guard lock(mutex_);
  if (gravity(code) > gravity(exit_code_)) exit_code_ = code;
}

void Console::show(const Progress& progress, std::string_view detail) {
  throw_if_interrupted();
  if (quiet_) return;
  const std::lock_guard lock(mutex_);
  if (progress.stage != stage_) {
    stage_ = progress.stage;
    stage_watch_ = {};
    done_before_stage_ = progress.done;
  }
  const double now = watch_.seconds();
  if (now < next_showing_) return;
  next_showing_ = now + (is_terminal_ ? 0.2 : std::clamp(now, 4.0, 60.0));

  std::string line = fmt::format("{}: {}: {}", tool_, stage_, progress.done);
  const bool has_total = progress.total >= progress.done && progress.total > 0;
  if (has_total)
    line += fmt::format(" of {} ({}%)", progress.total, 100 * progress.done / progress.total);
  if (!detail.empty()) {
    if (progress.total <= 1 && progress.done == 0) line = tool_;
    line += fmt::format(": {}", detail);
  } else if (progress.done > done_before_stage_) {
    const double rate =
        static_cast<double>(progress.done - done_before_stage_) / stage_watch_.seconds();
    line += fmt::format(", {:.{}f}/s", rate, rate < 10 ? 2 : 0);
    if (has_total)
      line += ", " + describe_duration(static_cast<double>(progress.total - progress.done) / rate) +
              " left";
  } else {
    line += ", " + describe_duration(stage_watch_.seconds()) + " so far";
  }
  write(is_terminal_ ? line : line + '\n');
  progress_is_up_ = is_terminal_;
}

void Console::rest() {
  clear_progress();
  const std::lock_guard lock(mutex_);
  next_showing_ = std::max(next_showing_, watch_.seconds() + 1);
}

void Console::deliver(File& output, std::string_view text) {
  clear_progress();
  output.write(text);
}

void Console::clear_progress() {
  const std::lock_guard lock(mutex_);
  if (progress_is_up_) write("");
}

void Console::throw_if_interrupted() {
  if (pending_signal != 0) throw Interrupted{};
}

int Console::run(const std::function<void()>& body) noexcept {
  File::warn_of_missing_locks([this](const std::string& text) { note(text); });
  try {
    body();
  } catch (const Interrupted&) {
    note("interrupted");  // Whatever has saved its work has said so, and where.
  } catch (const InputError& error) {
    fail(kExitRefused, remedies_.explain(error));
  } catch (const std::bad_alloc&) {
    fail(kExitFileError, "out of memory; lower --memory");
  } catch (const std::exception& error) {
    fail(kExitFileError, remedies_.explain(error));
  }
  File::warn_of_missing_locks(nullptr);
  clear_progress();
  return pending_signal != 0 ? kExitSignalBase + pending_signal : exit_code_;
}

void Console::write(std::string_view text) {
  const std::string bytes = (progress_is_up_ ? "\r\x1b[K" : "") + std::string(text);
  progress_is_up_ = false;
  std::fwrite(bytes.data(), 1, bytes.size(), stderr);
}

}  // namespace fourfold::core
