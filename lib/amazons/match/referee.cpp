#include "amazons/match/referee.hpp"

#include "amazons/notation/move_text.hpp"
#include "amazons/player/gtp.hpp"
#include "plumbing/base/error.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/base/text.hpp"

namespace fourfold::core::amazons {
namespace {

/// For starting up, and for any command that takes no thought.
constexpr double kPatience = 30;

}  // namespace

void GtpClient::start_game(Size size, const Heartbeat& heartbeat) {
  try {
    if (!process_) {
      process_.emplace(contestant_.command);
      // An engine that plays only Amazons need not know this command.
      exchange("set_game Amazons", kPatience, heartbeat);
    }
    demand((size.is_square() ? "boardsize " : "rectangular_boardsize ") + size.text(' '), kPatience,
           heartbeat);
    demand("clear_board", kPatience, heartbeat);
    exchange(fmt::format("time_settings 0 {} 1", contestant_.seconds), kPatience, heartbeat);
  } catch (const Fault& fault) {
    throw InputError(
        fmt::format("{} cannot start a game: it {}", quote(contestant_.command), fault.cause));
  }
}

void GtpClient::tell(Colour colour, Move move, Size size, const Heartbeat& heartbeat) {
  demand(fmt::format("play {} {}", to_lower(name_of(colour)), format_gtp_move(move, size)),
         kPatience, heartbeat);
}

std::optional<Move> GtpClient::choose(const State& state, double grace,
                                      const Heartbeat& heartbeat) {
  const std::string answer =
      demand("genmove " + to_lower(name_of(state.mover())), contestant_.seconds + grace, heartbeat);
  if (to_lower(answer) == "resign") return std::nullopt;
  try {
    const Move move = parse_move(answer, state.size());
    if (const std::string_view objection = state.objection_to(move); !objection.empty())
      throw InputError(std::string(objection));
    return move;
  } catch (const InputError& error) {
    fail(Ending::kForfeit,
         fmt::format("played the illegal move {}: {}", quote(answer), error.what()));
  }
}

GtpClient::Response GtpClient::exchange(const std::string& command, double seconds,
                                        const Heartbeat& heartbeat) {
  const Stopwatch watch;
  process_->send(command + '\n');
  std::optional<Response> response;
  for (std::string line;;) {
    const auto reply = process_->receive(line, seconds - watch.seconds(), heartbeat);
    if (reply == ChildProcess::Reply::kEnded) fail(Ending::kForfeit, process_->describe_end());
    if (reply == ChildProcess::Reply::kSilent || watch.seconds() > seconds + kPatience)
      fail(Ending::kTime, fmt::format("did not answer `{}` in {:g} s", command, seconds));
    if (response && trim(line).empty()) return *response;
    if (response || trim(line).empty()) continue;
    if (line[0] != '=' && line[0] != '?')
      fail(Ending::kForfeit,
           fmt::format("answered `{}` with {}, which is not GTP", command, quote(line)));
    response = {line[0] == '=', std::string(trim(std::string_view(line).substr(1)))};
  }
}

std::string GtpClient::demand(const std::string& command, double seconds,
                              const Heartbeat& heartbeat) {
  const Response response = exchange(command, seconds, heartbeat);
  if (!response.is_success)
    fail(Ending::kForfeit, fmt::format("refused `{}` with {}", command, quote(response.text)));
  return response.text;
}

void GtpClient::fail(Ending ending, const std::string& cause) {
  process_.reset();
  throw Fault{ending, cause};
}

GameResult referee(Game& game, std::array<GtpClient*, 2> engines, double grace,
                   const Heartbeat& heartbeat) {
  const Size size = game.now().size();
  for (GtpClient* engine : engines) engine->start_game(size, heartbeat);
  Colour addressed = kWhite;
  const auto tell = [&](Colour colour, std::size_t ply) {
    engines[addressed = colour]->tell(game.before(ply).mover(), game.moves()[ply], size, heartbeat);
  };
  try {
    for (std::size_t ply = 0; ply < game.moves().size(); ++ply) {
      for (const Colour colour : {kWhite, kBlack}) tell(colour, ply);
    }
    while (!game.now().is_over()) {
      const auto move =
          engines[addressed = game.now().mover()]->choose(game.now(), grace, heartbeat);
      if (!move) return {opponent_of(addressed), Ending::kResignation};
      game.play(*move);
      if (!game.now().is_over()) tell(game.now().mover(), game.moves().size() - 1);
    }
    return {opponent_of(game.now().mover())};
  } catch (const GtpClient::Fault& fault) {
    return {opponent_of(addressed), fault.ending,
            fmt::format("{} {}", name_of(addressed), fault.cause)};
  }
}

}  // namespace fourfold::core::amazons
