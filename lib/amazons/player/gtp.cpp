#include "amazons/player/gtp.hpp"

#include <cmath>
#include <map>
#include <utility>

#include "amazons/notation/grid.hpp"
#include "amazons/notation/move_text.hpp"
#include "amazons/player/clock.hpp"
#include "plumbing/base/error.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/base/text.hpp"
#include "plumbing/base/version.hpp"

namespace fourfold::core::amazons {
namespace {

using Words = std::vector<std::string_view>;

template <class Number>
Number number_of(std::string_view word) {
  const auto number = parse_number<Number>(word);
  if (!number || !std::isfinite(*number) || *number < 0)
    throw InputError("syntax error: " + quote(word) + " is not a number from 0 up");
  return *number;
}

class GtpServer {
 public:
  GtpServer(const Player& player, Size size, bool caps_time)
      : player_(player), caps_time_(caps_time), game_(State(size)) {
    const auto constant = [&](const char* name, const std::string& answer) {
      commands_[name] = {0, [answer](const Words&) { return answer; }};
    };
    const auto action = [&](const char* name, std::size_t arguments, auto act) {
      commands_[name] = {arguments, [act](const Words& words) {
                           act(words);
                           return std::string();
                         }};
    };
    constant("protocol_version", "2");
    constant("name", "fourfold amazons");
    constant("version", version());
    constant("list_games", "Amazons");
    commands_["list_commands"] = {0, [this](const Words&) { return list_commands(); }};
    commands_["known_command"] = {1, [this](const Words& words) {
                                    return commands_.contains(to_lower(words[0])) ? "true"
                                                                                  : "false";
                                  }};
    commands_["genmove"] = {
        1, [this](const Words& words) { return generate(parse_colour(words[0])); }};
    commands_["showboard"] = {0, [this](const Words&) { return show_board(); }};
    action("quit", 0, [this](const Words&) { has_quit_ = true; });
    action("set_game", 1, [](const Words& words) {
      if (to_lower(words[0]) != "amazons") throw InputError("unsupported game");
    });
    action("boardsize", 1, [this](const Words& words) { start_game(number_of<int>(words[0])); });
    action("rectangular_boardsize", 2, [this](const Words& words) {
      start_game({number_of<int>(words[0]), number_of<int>(words[1])});
    });
    action("clear_board", 0, [this](const Words&) { start_game(game_.now().size()); });
    action("play", 2, [this](const Words& words) { play(parse_colour(words[0]), words[1]); });
    action("undo", 0, [this](const Words&) { undo(); });
    action("time_settings", 3, [this](const Words& words) {
      full_clock_ = {number_of<double>(words[0]), number_of<double>(words[1]),
                     number_of<int>(words[2])};
      clocks_.fill(full_clock_);
    });
    action("time_left", 3, [this](const Words& words) {
      clocks_[parse_colour(words[0])].hear(number_of<double>(words[1]), number_of<int>(words[2]));
    });
  }

  void serve() {
    for (std::string line; !has_quit_ && player_.channel.receive(line);) {
      Words words = split(std::string_view(line).substr(0, line.find('#')), " \t");
      if (words.empty()) continue;
      const std::string id(parse_number<unsigned>(words[0]) ? words[0] : "");
      if (!id.empty()) words.erase(words.begin());
      std::string response;
      try {
        response = fmt::format("={} {}\n\n", id, answer(words));
      } catch (const InputError& error) {
        response = fmt::format("?{} {}\n\n", id, error.what());
      }
      player_.channel.send(response);
      if (std::exchange(has_changed_, false)) player_.on_change(game_);
    }
  }

 private:
  struct Command {
    std::size_t arguments = 0;
    std::function<std::string(const Words&)> run;
  };

  std::string answer(const Words& words) {
    const auto command = commands_.find(words.empty() ? "" : to_lower(words[0]));
    if (command == commands_.end()) throw InputError("unknown command");
    if (words.size() - 1 != command->second.arguments) {
      throw InputError(fmt::format("syntax error: {} takes {} arguments", command->first,
                                   command->second.arguments));
    }
    return command->second.run({words.begin() + 1, words.end()});
  }

  [[nodiscard]] std::string list_commands() const {
    std::string names;
    for (const auto& [name, command] : commands_) names += (names.empty() ? "" : "\n") + name;
    return names;
  }

  [[nodiscard]] std::string show_board() const {
    const std::string board = draw_board(game_.now());
    return '\n' + board.substr(0, board.size() - 1);
  }

  void start_game(Size size) {
    if (std::min(size.width, size.height) < kSmallestSize ||
        std::max(size.width, size.height) > kLargestSize)
      throw InputError("unacceptable size");
    game_ = Game(State(size));
    clocks_.fill(full_clock_);
  }

  void play(Colour colour, std::string_view text) {
    const Move move = parse_move(text, game_.now().size());
    const std::string_view objection = game_.now().with_mover(colour).objection_to(move);
    if (!objection.empty()) throw InputError(fmt::format("illegal move: {}", objection));
    commit(colour, move);
  }

  std::string generate(Colour colour) {
    const Stopwatch watch;
    const State state = game_.now().with_mover(colour);
    if (state.is_over()) return "resign";
    Limits limits = player_.limits;
    if (Clock& clock = clocks_[colour]; clock.is_set()) {
      const double share = clock.share_for(state);
      limits.seconds = caps_time_ ? std::min(limits.seconds, share) : share;
    }
    const Move move = player_.engine.analyse(state, limits).line[0];
    clocks_[colour].spend(watch.seconds());
    commit(colour, move);
    return format_gtp_move(move, state.size());
  }

  void commit(Colour colour, Move move) {
    game_.give_turn_to(colour);
    game_.play(move);
    has_changed_ = true;
  }

  void undo() {
    if (game_.moves().empty()) throw InputError("cannot undo");
    game_.undo();
    has_changed_ = true;
  }

  const Player& player_;
  bool caps_time_;
  std::map<std::string, Command> commands_;
  Game game_;
  Clock full_clock_;
  std::array<Clock, 2> clocks_;
  bool has_changed_ = false;
  bool has_quit_ = false;
};

}  // namespace

void serve_gtp(const Player& player, Size size, bool caps_time) {
  GtpServer(player, size, caps_time).serve();
}

std::string format_gtp_move(Move move, Size size) {
  std::string text = format_move(move, size);
  for (char& c : text) c = c == '/' ? '-' : is_letter(c) ? static_cast<char>(c - 'a' + 'A') : c;
  return text;
}

}  // namespace fourfold::core::amazons
