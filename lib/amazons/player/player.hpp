#pragma once

#include <utility>

#include "amazons/notation/move_text.hpp"
#include "amazons/notation/sgf.hpp"
#include "amazons/search/engine.hpp"
#include "files/streams/line_source.hpp"

namespace fourfold::core::amazons {

/// What every protocol works with: an engine, a conversation in lines, and the game.
class Player {
 public:
  /// Unless `sgf_path` is empty, the game is kept there. Throws FileError if it cannot be.
  Player(const SearchSetup& setup, Limits each_move, std::string sgf_path = "")
      : limits(std::move(each_move)), engine_(setup), sgf_path_(std::move(sgf_path)) {
    if (!sgf_path_.empty()) const ReplacementFile can_be_written(sgf_path_);
  }

  /// Waits for a line; false once there are no more.
  bool receive(std::string& line) {
    save();
    return input.value().await(line, limits.heartbeat);
  }
  [[nodiscard]] std::uint64_t lines_received() const { return input.value().line_number(); }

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
    ReplacementFile(sgf_path_).commit(write_sgf(game, info));
  }

  Game game;
  Limits limits;
  std::optional<LineSource> input;
  Notify send;  ///< Sends text at once, as it is.

 private:
  Engine engine_;
  std::string sgf_path_;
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
