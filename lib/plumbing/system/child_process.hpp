#pragma once

#include <sys/types.h>

#include <string>
#include <string_view>

#include "plumbing/base/progress.hpp"
#include "plumbing/system/file.hpp"

namespace fourfold::core {

/// A shell command that is talked to in lines. It is killed with this object, and so is whatever it
/// has started.
class ChildProcess {
 public:
  enum class Reply { kLine, kEnded, kSilent };
  static constexpr std::size_t kLongestLine = 65536;

  explicit ChildProcess(const std::string& command);
  ~ChildProcess();
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;

  /// Never blocks and never fails: a child that does not read shows in its replies.
  void send(std::string_view text);
  void close_input();

  /// The next line of its standard output, without the line end. An endless one comes in pieces
  /// longer than `kLongestLine`.
  Reply receive(std::string& line, double seconds, const Heartbeat& heartbeat);

  /// After `kEnded`: its exit code, or 128 plus its signal, as a shell reports it. One that has
  /// only closed its output is killed.
  int exit_code();
  /// Such as "exited with code 3: out of memory", with the last line of its standard error.
  std::string describe_end();

 private:
  struct Pipe {
    File reading;
    File writing;
  };

  static Pipe make_pipe();
  void exchange_bytes(int milliseconds);
  void kill_and_wait();

  Pipe input_;  // Its reading end stays open here too, so that no write raises SIGPIPE.
  Pipe output_;
  Pipe errors_;
  pid_t process_ = 0;  // 0 once it has been waited for.
  int exit_code_ = 0;
  std::string unsent_;
  std::string received_;
  std::string last_errors_;
};

/// The text as one word for a shell.
std::string shell_word(std::string_view text);

}  // namespace fourfold::core
