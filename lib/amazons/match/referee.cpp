#include "amazons/match/referee.hpp"

#include "amazons/notation/move_text.hpp"
#include "amazons/notation/sgf.hpp"
#include "plumbing/base/error.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/base/text.hpp"

namespace fourfold::core::amazons {

void GtpClient::start_game(Size size, const Heartbeat& heartbeat) try {
  heartbeat_ = heartbeat;
  if (!process_) {
    process_.emplace(contestant_.command);
    exchange("set_game Amazons");  // An engine that plays only Amazons need not know this command.
  }
  demand((size.is_square() ? "boardsize " : "rectangular_boardsize ") + size.text(' '));
  demand("clear_board");
  exchange(fmt::format("time_settings 0 {} 1", contestant_.seconds));
} catch (const Fault& fault) {
  throw InputError(
      fmt::format("{} cannot start a game: it {}", quote(contestant_.command), fault.cause));
}

void GtpClient::tell(const State& state, Move move) {
  demand("play " + to_lower(name_of(state.mover())) + ' ' + format_gtp_move(move, state.size()));
}

bool GtpClient::move(Game& game, double grace) {
  const State& state = game.now();
  const std::string answer =
      demand("genmove " + to_lower(name_of(state.mover())), contestant_.seconds + grace);
  if (to_lower(answer) == "resign") return false;
  try {
    play_checked(game, parse_move(answer, state.size()));
    return true;
  } catch (const InputError& error) {
    fail("F", fmt::format("played the illegal move {}: {}", quote(answer), error.what()));
  }
}

std::string GtpClient::exchange(const std::string& command, double seconds) {
  const Stopwatch watch;
  process_->send(command + '\n');
  for (std::string line, answer;;) {
    const auto reply = process_->receive(line, seconds - watch.seconds(), heartbeat_);
    if (reply == ChildProcess::Reply::kEnded) fail("F", process_->describe_end());
    if (reply == ChildProcess::Reply::kSilent || watch.seconds() > seconds + kPatience)
      fail("T", fmt::format("did not answer `{}` in {:g} s", command, seconds));
    if (trim(line).empty() && !answer.empty()) return answer;
    if (trim(line).empty() || !answer.empty()) continue;
    if (line[0] != '=' && line[0] != '?')
      fail("F", fmt::format("answered `{}` with {}, which is not GTP", command, quote(line)));
    answer = line;
  }
}

std::string GtpClient::demand(const std::string& command, double seconds) {
  const std::string answer = exchange(command, seconds);
  std::string text(trim(std::string_view(answer).substr(1)));
  if (answer[0] == '?') fail("F", fmt::format("refused `{}` with {}", command, quote(text)));
  return text;
}

void GtpClient::fail(const char* ending, const std::string& cause) {
  process_.reset();
  throw Fault{ending, cause};
}

GameResult referee(Game& game, std::array<GtpClient*, 2> engines, double grace,
                   const Heartbeat& heartbeat) {
  for (GtpClient* engine : engines) engine->start_game(game.now().size(), heartbeat);
  Colour addressed = kWhite;
  const auto tell = [&](Colour colour, std::size_t ply) {
    engines[addressed = colour]->tell(game.before(ply), game.moves()[ply]);
  };
  try {
    for (std::size_t ply = 0; ply < game.moves().size(); ++ply) {
      for (const Colour colour : {kWhite, kBlack}) tell(colour, ply);
    }
    while (!game.now().is_over()) {
      if (!engines[addressed = game.now().mover()]->move(game, grace))
        return {result_property(opponent_of(addressed), "R")};
      if (!game.now().is_over()) tell(game.now().mover(), game.moves().size() - 1);
    }
    return {result_property(opponent_of(game.now().mover()))};
  } catch (const GtpClient::Fault& fault) {
    return {result_property(opponent_of(addressed), fault.ending),
            fmt::format("{} {}", name_of(addressed), fault.cause)};
  }
}

}  // namespace fourfold::core::amazons
