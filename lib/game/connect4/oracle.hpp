#pragma once

#include "game/connect4/score.hpp"
#include "plumbing/base/error.hpp"

namespace fourfold::core {

struct StoredMove {
  int column;
  bool is_weak;  ///< It keeps the outcome, but perhaps not the score.
};

/// Stored knowledge of scores, such as a book. Any number of threads may consult it at once.
class Oracle {
 public:
  virtual ~Oracle() = default;

  [[nodiscard]] virtual Board board() const = 0;
  /// It knows no position with more stones than this.
  [[nodiscard]] virtual int deepest_ply() const = 0;
  /// How far down a search that starts with so many stones should ask.
  [[nodiscard]] virtual int deepest_ply_below(int /*stones*/) const { return deepest_ply(); }
  /// What it knows of an unfinished position: everything, the outcome, or nothing.
  [[nodiscard]] virtual Bounds probe(const Position& position) const = 0;
  /// The move that a player should make there, so as to stay within what it knows.
  [[nodiscard]] virtual std::optional<StoredMove> stored_move(const Position& /*position*/) const {
    return std::nullopt;
  }
};

constexpr Cause kBookOfOtherBoard{"book of another board"};

/// Throws InputError if a book is for another board. The message starts with `place`.
void require_board(Board of_book, Board board, const std::string& place = "");

/// What an oracle implies for an unfinished position: its own entry, and that it is no better for
/// the last mover than any position before it. So it reaches one ply past the deepest.
Bounds implied_by(const Oracle& oracle, const Position& position);

}  // namespace fourfold::core
