#pragma once

#include <optional>
#include <stdexcept>
#include <string>

#include "connect4/position.hpp"
#include "system/child_process.hpp"

namespace fourfold {

/// An engine has given no score.
struct EngineFault : std::runtime_error {
  EngineFault(const char* name, const std::string& cause) : std::runtime_error(cause), kind(name) {}

  const char* kind;  ///< `crash`, `hang`, `garbage` or `missing`.
};

struct EngineOptions {
  std::string command;
  double timeout = 30;  ///< Seconds for one answer.
};

/// Another solver, asked for one position at a time in Pons's line protocol. It is started when
/// first needed, and again after a fault.
class Engine {
 public:
  Engine(EngineOptions options, Board board) : options_(std::move(options)), board_(board) {}

  /// The game must not be over. Throws EngineFault, or InputError if the command cannot be run.
  int score(const Moves& moves, const Heartbeat& heartbeat);

 private:
  std::string ask(const std::string& question, const Heartbeat& heartbeat);
  [[nodiscard]] int parse_answer(std::string_view question, std::string_view answer) const;
  [[noreturn]] void fail_for_ending();

  EngineOptions options_;
  Board board_;
  std::optional<ChildProcess> process_;
  bool is_spent_ = false;  // Its input has been closed.
  bool has_answered_ = false;
  bool answers_at_end_only_ = false;
};

}  // namespace fourfold
