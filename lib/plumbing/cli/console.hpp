#pragma once

#include <mutex>
#include <string>
#include <string_view>

#include "plumbing/base/error.hpp"
#include "plumbing/base/progress.hpp"
#include "plumbing/base/text.hpp"
#include "plumbing/system/file.hpp"

namespace fourfold::core {

enum ExitCode : int {
  kExitDone = 0,
  kExitWrongResult = 1,
  kExitRefused = 2,
  kExitFileError = 3,
  kExitSignalBase = 128,
};

/// Thrown once SIGINT, SIGTERM or SIGHUP has come, to end the work in good order.
struct Interrupted {};

/// A tool's standard error, and the exit code that its troubles add up to. Any thread may use it.
class Console {
 public:
  /// Also takes over the signals and any closed standard stream, so it comes before all else.
  explicit Console(std::string tool);

  void set_quiet() { quiet_ = true; }
  [[nodiscard]] bool is_quiet() const { return quiet_; }

  /// Before any work starts, tells what to do about the library's causes, in terms of flags.
  void add_remedies(const std::vector<Remedy>& remedies) { remedies_.add(remedies); }
  [[nodiscard]] const Remedies& remedies() const { return remedies_; }

  /// A line that `--quiet` hides.
  void note(std::string_view text);
  /// A line as it is.
  void print(std::string_view text);
  /// A line as it is, and a cause for the exit code.
  void complain(ExitCode code, std::string_view text);
  /// The same, with the tool's name in front.
  void fail(ExitCode code, std::string_view text) {
    complain(code, tool_ + ": " + std::string(text));
  }
  void raise_exit_code(ExitCode code);

  /// After the first second, shows progress: in place on a terminal, and otherwise now and then.
  /// A `detail` takes the place of the rate and the time left. Throws Interrupted after a signal.
  void show(const Progress& progress, std::string_view detail = "");
  [[nodiscard]] Observer observer() {
    return [this](const Progress& progress) { show(progress); };
  }
  /// For when the tool waits for input, which is not work: the first second starts again.
  void rest();
  /// Writes results, which may go to the terminal that shows the progress line.
  void deliver(File& output, std::string_view text);
  static void throw_if_interrupted();

  /// Runs a tool's body, reports whatever it throws, and returns the exit code.
  int run(const std::function<void()>& body) noexcept;

 private:
  void clear_progress();
  void write(std::string_view text);

  std::string tool_;
  bool quiet_ = false;
  bool is_terminal_;
  Remedies remedies_;

  std::mutex mutex_;
  ExitCode exit_code_ = kExitDone;
  bool progress_is_up_ = false;
  double next_showing_ = 1;
  Stopwatch watch_;
  std::string stage_;
  Stopwatch stage_watch_;
  std::uint64_t done_before_stage_ = 0;
};

}  // namespace fourfold::core
