#include "amazons/notation/grid.hpp"
#include "amazons/player/clock.hpp"
#include "amazons/player/player.hpp"
#include "plumbing/base/error.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/base/text.hpp"
#include "plumbing/base/version.hpp"

namespace fourfold::core::amazons {
namespace {

using Words = std::vector<std::string_view>;

/// Each with the number of its arguments.
const std::map<std::string, std::size_t> kGtpCommands{
    {"protocol_version", 0}, {"name", 0},          {"version", 0},
    {"list_games", 0},       {"list_commands", 0}, {"known_command", 1},
    {"set_game", 1},         {"boardsize", 1},     {"rectangular_boardsize", 2},
    {"clear_board", 0},      {"showboard", 0},     {"play", 2},
    {"genmove", 1},          {"undo", 0},          {"time_settings", 3},
    {"time_left", 3},        {"quit", 0}};

template <class Number>
Number number_of(std::string_view word) {
  const auto number = parse_number<Number>(word);
  if (!number || !std::isfinite(*number) || *number < 0)
    throw InputError("syntax error: " + quote(word) + " is not a number from 0 up");
  return *number;
}

class GtpServer {
 public:
  GtpServer(Player& player, bool caps_time)
      : player_(player), usual_seconds_(player.limits.seconds), caps_time_(caps_time) {}

  void serve() {
    for (std::string line; !has_quit_ && player_.receive(line);) {
      Words words = split(std::string_view(line).substr(0, line.find('#')), " \t");
      if (words.empty()) continue;
      const std::string id(parse_number<unsigned>(words[0]) ? words[0] : "");
      if (!id.empty()) words.erase(words.begin());
      try {
        player_.send(fmt::format("={} {}\n\n", id, answer(words)));
      } catch (const InputError& error) {
        player_.send(fmt::format("?{} {}\n\n", id, error.what()));
      }
    }
  }

 private:
  std::string answer(const Words& words) {
    const std::string name = words.empty() ? "" : to_lower(words[0]);
    if (!kGtpCommands.contains(name)) throw InputError("unknown command");
    if (const std::size_t arguments = kGtpCommands.at(name); words.size() - 1 != arguments)
      throw InputError(fmt::format("syntax error: {} takes {} arguments", name, arguments));
    if (name == "protocol_version") return "2";
    if (name == "name") return "fourfold amazons";
    if (name == "version") return version();
    if (name == "list_games") return "Amazons";
    if (name == "known_command") return fmt::to_string(kGtpCommands.contains(to_lower(words[1])));
    if (name == "genmove") return generate(parse_colour(words[1]));
    std::string lines;
    if (name == "showboard") lines = '\n' + draw_board(player_.game.now());
    if (name == "list_commands") {
      for (const auto& command : kGtpCommands) lines += command.first + '\n';
    }
    obey(name, words);
    return lines.substr(0, lines.size() - 1);
  }

  /// The commands whose answer is empty.
  void obey(const std::string& name, const Words& words) {
    if (name == "set_game" && to_lower(words[1]) != "amazons") throw InputError("unsupported game");
    if (name.ends_with("boardsize"))
      start_game({number_of<int>(words[1]), number_of<int>(words.back())});
    if (name == "clear_board") start_game(player_.game.now().size());
    if (name == "play") play(parse_colour(words[1]), words[2]);
    if (name == "undo" && player_.game.moves().empty()) throw InputError("cannot undo");
    if (name == "undo") player_.undo();
    if (name == "time_settings") {
      full_clock_ = {number_of<double>(words[1]), number_of<double>(words[2]),
                     number_of<int>(words[3])};
      clocks_.fill(full_clock_);
    }
    if (name == "time_left")
      clocks_[parse_colour(words[1])].hear(number_of<double>(words[2]), number_of<int>(words[3]));
    has_quit_ = name == "quit";
  }

  void start_game(Size size) try {
    player_.game = Game(State(size));
    clocks_.fill(full_clock_);
  } catch (const InputError&) {
    throw InputError("unacceptable size");
  }

  void play(Colour colour, std::string_view text) {
    const State state = player_.game.now().with_mover(colour);
    const Move move = parse_move(text, state.size());
    if (const std::string_view objection = state.objection_to(move); !objection.empty())
      throw InputError(fmt::format("illegal move: {}", objection));
    player_.game.give_turn_to(colour);
    player_.play(move);
  }

  std::string generate(Colour colour) {
    const Stopwatch watch;
    const State state = player_.game.now().with_mover(colour);
    if (state.is_over()) return "resign";
    Clock& clock = clocks_[colour];
    const double share = clock.is_set() ? clock.share_for(state) : usual_seconds_;
    player_.limits.seconds = caps_time_ ? std::min(usual_seconds_, share) : share;
    player_.game.give_turn_to(colour);
    const Move move = player_.play_best_move();
    clock.spend(watch.seconds());
    return format_gtp_move(move, state.size());
  }

  Player& player_;
  double usual_seconds_;
  bool caps_time_;
  Clock full_clock_;
  std::array<Clock, 2> clocks_;
  bool has_quit_ = false;
};

}  // namespace

void serve_gtp(Player& player, bool caps_time) { GtpServer(player, caps_time).serve(); }

}  // namespace fourfold::core::amazons
