#pragma once

#include <utility>

#include "amazons/notation/move_text.hpp"
#include "amazons/notation/sgf.hpp"
#include "amazons/search/engine.hpp"
#include "plumbing/system/file.hpp"

namespace fourfold::core::amazons {

/// The other end of a conversation in lines.
struct Channel {
  /// Waits for a line; false once there are no more.
  std::function<bool(std::string& line)> receive;
  /// Sends text at once, as it is.
  std::function<void(const std::string& text)> send;
};

/// What every protocol works with: an engine, a channel, and the game between them.
class Player {
 public:
  /// Unless `sgf_path` is empty, the game is kept there. Throws FileError if it cannot be.
  Player(const SearchSetup& setup, Limits each_move, Channel channel, std::string sgf_path = "")
      : limits(std::move(each_move)),
        engine_(setup),
        channel_(std::move(channel)),
        sgf_path_(std::move(sgf_path)) {
    if (!sgf_path_.empty()) const ReplacementFile can_be_written(sgf_path_);
  }

  bool receive(std::string& line) {
    save();
    if (!channel_.receive(line)) return false;
    ++lines_received_;
    return true;
  }

  void send(const std::string& text) const { channel_.send(text); }
  [[nodiscard]] int lines_received() const { return lines_received_; }

  /// Throws InputError unless the move is legal.
  void play(Move move) {
    play_checked(game, move);
    is_saved_ = false;
  }

  void undo() {
    game.undo();
    is_saved_ = false;
  }

  /// The game must not be over.
  Analysis analyse() {
    save();
    return engine_.analyse(game.now(), limits);
  }

  Move play_best_move() {
    play(analyse().line[0]);
    return game.moves().back();
  }

  /// Brings the file up to date. This happens by itself before each wait and each search, so that
  /// it never delays an answer.
  void save() {
    if (std::exchange(is_saved_, true) || sgf_path_.empty()) return;
    GameInfo info;
    if (game.now().is_over()) info["RE"] = result_property(game);
    ReplacementFile file(sgf_path_);
    file.write(write_sgf(game, info));
    file.commit();
  }

  Game game;
  Limits limits;

 private:
  Engine engine_;
  Channel channel_;
  std::string sgf_path_;
  int lines_received_ = 0;
  bool is_saved_ = true;
};

// The protocols. Where they throw InputError, it names the line.

/// A person plays `theirs`, until they quit or their input ends.
void play_person(Player& player, Colour theirs, bool shows_colour);
/// The Go Text Protocol, as Quarry extends it to Amazons, until `quit` or the end of the input.
/// With `caps_time`, a move takes no longer than the player's limit even if the clock allows more.
void serve_gtp(Player& player, bool caps_time);
/// Botzone's simple protocol, until the input ends. It asks to be kept running.
void play_botzone(Player& player);
/// One game by the messages of the COSC 322 tournament, as JSON lines. Returns the winner, or
/// throws FileError if the messages end too soon.
Colour play_tournament(Player& player, Colour ours, Colour first);

}  // namespace fourfold::core::amazons
