#include "checking/verify/engine.hpp"

#include <algorithm>
#include <limits>

#include "game/notation/moves.hpp"
#include "game/notation/outcome.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/base/text.hpp"

namespace fourfold::core {
namespace {

using Reply = ChildProcess::Reply;

constexpr double kSecondsBeforeClosing = 2;
/// An answer that follows the end of the input this soon was waiting for it.
constexpr double kPromptSeconds = 0.2;
constexpr int kNotExecutable = 126;
constexpr int kNotFound = 127;
constexpr std::size_t kOtherLinesKept = 5;
constexpr std::size_t kLongestOtherLine = 200;
constexpr int kMostLinesBeforeAnswer = 100'000;

std::optional<KnownScore> parse_value(std::string_view field) {
  if (const auto outcome = parse_outcome(field)) return KnownScore{*outcome, true};
  const auto score = parse_number<int>(field);
  // The least int cannot be negated.
  if (!score || *score == std::numeric_limits<int>::min()) return std::nullopt;
  return KnownScore{*score};
}

}  // namespace

KnownScore Engine::ask(const Moves& moves, const Heartbeat& heartbeat) {
  question_ = moves.empty() ? "" : format_moves(moves, board_);
  lines_since_question_ = 0;
  if (!process_) {
    process_.emplace(options_.command);
    other_lines_.clear();
  }
  try {
    const KnownScore answer = converse(heartbeat);
    if (is_spent_) process_.reset();
    count(answer);
    return answer;
  } catch (const EngineFault&) {
    process_.reset();
    throw;
  }
}

/// A silent engine has its input closed. One that is thinking goes on, one that does not flush then
/// answers, and one that has passed over the line ends, so only a real hang takes the whole
/// timeout.
KnownScore Engine::converse(const Heartbeat& heartbeat) {
  process_->send(question_ + '\n');
  const double patience =
      answers_at_end_only_ ? 0 : std::min(kSecondsBeforeClosing, options_.timeout / 2);
  is_spent_ = answers_at_end_only_;
  if (const auto answer = listen(patience, heartbeat)) return *answer;

  is_spent_ = true;
  process_->close_input();
  const Stopwatch watch;
  const auto answer = listen(options_.timeout - patience, heartbeat);
  if (!answer) throw EngineFault("hang", fmt::format("gave no answer in {} s", options_.timeout));
  if (!has_answered_) answers_at_end_only_ = watch.seconds() < kPromptSeconds;
  return *answer;
}

std::optional<KnownScore> Engine::listen(double seconds, const Heartbeat& heartbeat) {
  const Stopwatch watch;
  for (std::string line;;) {
    const Reply reply = process_->receive(line, seconds - watch.seconds(), heartbeat);
    if (reply == Reply::kSilent) return std::nullopt;
    if (reply == Reply::kEnded) fail_for_ending();
    if (trim(line).empty()) line.clear();
    if (const auto answer = parse_answer(line)) return answer;
    pass_over(line);
  }
}

/// An answer is the position and a value, which anything may follow, or a value alone.
std::optional<KnownScore> Engine::parse_answer(std::string_view line) {
  const auto fields = split(line, " \t");
  if (fields.empty()) return std::nullopt;
  const bool starts_with_position = !question_.empty() && fields[0] == question_;
  const std::size_t first = starts_with_position && fields.size() > 1 ? 1 : 0;
  const auto value = parse_value(fields[first]);
  if (!value) return std::nullopt;

  if (first == 1) repeats_position_ = true;
  if (first == 1 || question_.empty()) {
    if (fields.size() != first + board_.width()) return value;
    ++counts_.analyses;
    last_line_ = line;
    fail_for_garbage("a score for each column, not one");
  }
  // Only a position of one move can be spelled like its own score.
  const bool is_echo = starts_with_position && question_.size() > 1;
  return fields.size() == 1 && !repeats_position_ && !is_echo ? value : std::nullopt;
}

void Engine::pass_over(std::string_view line) {
  if (!line.empty()) {
    last_line_ = line;
    if (other_lines_.size() == kOtherLinesKept) other_lines_.erase(other_lines_.begin());
    other_lines_.push_back(printable(line.substr(0, kLongestOtherLine)));
  } else if (lines_since_question_ == 0) {
    last_line_.clear();
  }
  if (line.size() > ChildProcess::kLongestLine) fail_for_garbage("a line without end");
  if (++lines_since_question_ > kMostLinesBeforeAnswer) fail_for_garbage("and so on without end");
}

void Engine::count(KnownScore answer) {
  has_answered_ = true;
  ++counts_.all;
  if (answer.weak) ++counts_.words;
  if (std::abs(answer.value) <= 1) ++counts_.outcomes;
  if (!answer.weak && answer.value >= 0 && answer.value <= board_.width()) ++counts_.columns;
}

void Engine::fail_for_ending() {
  const int code = process_->exit_code();
  const std::string end = process_->describe_end();
  if (!has_answered_ && (code == kNotExecutable || code == kNotFound))
    throw InputError("the engine cannot be run: the shell " + end);
  if (code != 0 && (!is_spent_ || code >= kNotExecutable)) throw EngineFault("crash", end);
  if (lines_since_question_ == 0) throw EngineFault("missing", "wrote no line, and " + end);
  const bool names_position = question_.empty() || trim(last_line_).starts_with(question_);
  fail_for_garbage(names_position ? "which has no score"
                                  : "which does not start with the position");
}

void Engine::fail_for_garbage(std::string_view cause) const {
  throw EngineFault("garbage", fmt::format("answered {}, {}", quote(last_line_), cause));
}

}  // namespace fourfold::core
