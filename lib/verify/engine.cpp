#include "verify/engine.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "notation/moves.hpp"

namespace fourfold {
namespace {

using Reply = ChildProcess::Reply;

constexpr double kSecondsBeforeClosing = 2;
/// An answer that follows the end of the input this soon was waiting for it.
constexpr double kPromptSeconds = 0.2;
constexpr int kNotExecutable = 126;
constexpr int kNotFound = 127;

}  // namespace

int Engine::score(const Moves& moves, const Heartbeat& heartbeat) {
  const std::string question = moves.empty() ? "" : format_moves(moves, board_);
  try {
    const int score = parse_answer(question, ask(question, heartbeat));
    if (is_spent_) process_.reset();
    return score;
  } catch (const EngineFault&) {
    process_.reset();
    throw;
  }
}

/// A silent engine has its input closed. One that is thinking goes on, one that does not flush then
/// answers, and one that has passed over the line ends, so only a real hang takes the whole
/// timeout.
std::string Engine::ask(const std::string& question, const Heartbeat& heartbeat) {
  if (!process_) process_.emplace(options_.command);
  process_->send(question + '\n');
  const double patience =
      answers_at_end_only_ ? 0 : std::min(kSecondsBeforeClosing, options_.timeout / 2);
  std::string answer;
  Reply reply = process_->receive(answer, patience, heartbeat);
  is_spent_ = answers_at_end_only_ || reply == Reply::kSilent;
  if (reply == Reply::kSilent) {
    process_->close_input();
    const Stopwatch watch;
    reply = process_->receive(answer, options_.timeout - patience, heartbeat);
    if (reply == Reply::kLine && !has_answered_)
      answers_at_end_only_ = watch.seconds() < kPromptSeconds;
  }
  if (reply == Reply::kEnded) fail_for_ending();
  if (reply == Reply::kSilent)
    throw EngineFault("hang", fmt::format("gave no answer in {} s", options_.timeout));
  has_answered_ = true;
  return answer;
}

void Engine::fail_for_ending() {
  const int code = process_->exit_code();
  const std::string end = process_->describe_end();
  if (!has_answered_ && (code == kNotExecutable || code == kNotFound))
    throw InputError("the engine cannot be run: the shell " + end);
  if (code == 0 || (is_spent_ && code < kNotExecutable))
    throw EngineFault("missing", "wrote no line, and " + end);
  throw EngineFault("crash", end);
}

int Engine::parse_answer(std::string_view question, std::string_view answer) const {
  const auto fields = split(answer, " \t");
  const std::size_t first = question.empty() ? 0 : 1;
  const auto refusal = [&](std::string_view cause) {
    return EngineFault("garbage", fmt::format("answered {}, {}", quote(answer), cause));
  };
  if (!question.empty() && (fields.empty() || fields[0] != question))
    throw refusal("which does not start with the position");
  if (fields.size() == first + board_.width()) throw refusal("a score for each column, not one");
  const auto score = first < fields.size() ? parse_number<int>(fields[first]) : std::nullopt;
  if (!score || *score == std::numeric_limits<int>::min()) throw refusal("which has no score");
  return *score;
}

}  // namespace fourfold
