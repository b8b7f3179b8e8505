#pragma once

#include <atomic>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "files/records/record.hpp"
#include "plumbing/base/error.hpp"
#include "plumbing/system/child_process.hpp"

namespace fourfold::core {

constexpr Cause kEngineGivesOutcomes{"engine gives outcomes"};
constexpr Cause kEngineGivesColumns{"engine gives columns"};
constexpr Cause kEngineIsImperfect{"engine is imperfect"};
constexpr Cause kEngineGivesAnalyses{"engine gives analyses"};

/// An engine has given no answer.
struct EngineFault : std::runtime_error {
  EngineFault(const char* name, const std::string& cause) : std::runtime_error(cause), kind(name) {}

  const char* kind;  ///< `crash`, `hang`, `garbage` or `missing`.
};

struct EngineOptions {
  static constexpr double kUsualTimeout = 30;

  std::string command;
  double timeout = kUsualTimeout;  ///< Seconds for one answer.
  bool weak = false;               ///< Only outcomes are compared.
  bool gives_moves = false;        ///< An answer is a column to play, from 1, and not a score.
  bool is_graded = false;          ///< Its moves are judged, but only an illegal one fails.
  /// Positions of up to so many stones were not asked for, so an engine may be too slow for them.
  int optional_plies = -1;
};

/// What the answers of all copies of one engine have looked like.
struct AnswerCounts {
  std::atomic<std::uint64_t> all = 0;
  std::atomic<std::uint64_t> words = 0;     ///< `win`, `draw` or `loss`.
  std::atomic<std::uint64_t> outcomes = 0;  ///< Those, and -1, 0 or 1.
  std::atomic<std::uint64_t> columns = 0;   ///< Numbers from 0 to the board's width.
  std::atomic<std::uint64_t> analyses = 0;  ///< A score for each column, which is no answer.
};

/// Another solver, asked for one position at a time in Pons's line protocol. It is started when
/// first needed, and again after a fault.
class Engine {
 public:
  Engine(EngineOptions options, Board board, AnswerCounts& counts)
      : options_(std::move(options)), board_(board), counts_(counts) {}

  /// The game must not be over. Throws EngineFault, or InputError if the command cannot be run.
  KnownScore ask(const Moves& moves, const Heartbeat& heartbeat);

  void set_timeout(double seconds) { options_.timeout = seconds; }
  [[nodiscard]] const EngineOptions& options() const { return options_; }
  /// If not, it remembers no earlier question.
  [[nodiscard]] bool is_running() const { return process_.has_value(); }
  /// Its last few lines that were no answer, such as a banner or `info ...`.
  [[nodiscard]] const std::vector<std::string>& other_lines() const { return other_lines_; }

 private:
  KnownScore converse(const Heartbeat& heartbeat);
  std::optional<KnownScore> listen(double seconds, const Heartbeat& heartbeat);
  std::optional<KnownScore> parse_answer(std::string_view line);
  void pass_over(std::string_view line);
  void count(KnownScore answer);
  [[noreturn]] void fail_for_ending();
  [[noreturn]] void fail_for_garbage(std::string_view cause) const;

  EngineOptions options_;
  Board board_;
  AnswerCounts& counts_;
  std::optional<ChildProcess> process_;
  std::string question_;
  std::string last_line_;
  std::vector<std::string> other_lines_;
  int lines_since_question_ = 0;
  bool is_spent_ = false;  // Its input has been closed.
  bool has_answered_ = false;
  bool answers_at_end_only_ = false;
  bool repeats_position_ = false;  // Then a number on its own is no answer.
};

}  // namespace fourfold::core
